import os
import signal
import socket
import sys

import pytest
from websockets.sync.client import connect

from support.links import wait_for
from support.simulation import RUN, Onlooker, Running


def sim(*words, **options):
    return Running("sim", "--port", 0, *words, **options)


def tabletop(running):
    return connect(running.url.replace("http", "ws") + "api/tabletop", proxy=None, max_queue=None)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
def test_it_serves_the_demo_on_loopback_and_ends_cleanly(tmp_path, how):
    with sim("--no-browser", env=os.environ | {"TMPDIR": str(tmp_path)}) as running, tabletop(running) as line:
        assert running.url.startswith("http://127.0.0.1:")
        page = Onlooker(line)
        page.sees("gm", "TURN 1")
        assert [prop["kind"] for prop in page.setting["props"]][:3] == ["deck", "commlink", "commlink"]
        assert list(tmp_path.iterdir())
        assert running.stop(how) == 0
    assert len(running.printed.splitlines()) == 2, running.printed
    assert not list(tmp_path.iterdir())


def test_with_data_an_answered_command_outlasts_a_kill(tmp_path):
    (tmp_path / "run.toml").write_text(RUN.text)
    words = (tmp_path / "run.toml", "--no-browser", "--data", tmp_path / "data")
    with sim(*words) as running, tabletop(running) as line:
        page = Onlooker(line)
        page.sees("gm", "TURN 1")
        page.tap("gm", "next")
        page.sees("gm", "TURN 2")
        running.stop(signal.SIGKILL)
    with sim(*words) as running, tabletop(running) as line:
        Onlooker(line).sees("wren", "turn 2")


def test_it_opens_the_browser_on_another_rulesets_demo(tmp_path):
    opened = tmp_path / "opened"
    browser = tmp_path / "browser"
    browser.write_text(f"#!{sys.executable}\nimport sys\nopen({str(opened)!r}, 'w').write(sys.argv[1])\n")
    browser.chmod(0o755)
    with sim("--rules", "sr4", env=os.environ | {"BROWSER": str(browser)}) as running:
        url = running.url
        wait_for(lambda: opened.exists() and opened.read_text() == url)
        with connect(url.replace("http", "ws") + "api/live", subprotocols=["demigod"], proxy=None) as console:
            assert "Shadowrun 4" in console.recv(20)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--rules", "furios"], "did you mean 'furious'"),
        (["missing.toml"], "missing.toml"),
        (["typo.toml"], "sleaze"),
        (["typo.toml", "--rules", "sr4"], "one or the other"),
    ],
)
def test_a_mistake_is_explained(tmp_path, words, said):
    (tmp_path / "typo.toml").write_text(RUN.text.replace("sleaze", "slease"))
    with sim(*words, "--no-browser", cwd=tmp_path) as running:
        assert running.ended() == 1
    assert said in running.printed
    assert "Traceback" not in running.printed


def test_a_port_in_use_is_explained():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        sim("--no-browser", "--port", taken.getsockname()[1]) as running,
    ):
        assert running.ended() == 1
    assert "Choose another with --port" in running.printed
