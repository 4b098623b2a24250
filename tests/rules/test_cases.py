import pytest

from support.cases import all_cases, changed, look_up, matches, replies

CASES = [pytest.param(base, case, id=f"{file}: {case['name']}") for file, base, case in all_cases()]


@pytest.mark.parametrize(("base", "case"), CASES)
def test_case(base, case, tmp_path):
    steps = case["steps"]
    answers = replies(tmp_path, changed(base, case.get("change", {})), [step["do"] for step in steps])
    for step, reply in zip(steps, answers, strict=True):
        for path, expected in ({"ok": True} | step.get("expect", {})).items():
            got = look_up(reply, path)
            assert matches(got, expected), f"{step['do']}: {path} is {got!r}, not {expected!r} {reply.get('error', '')}"
