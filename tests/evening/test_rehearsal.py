import json
import tomllib

import pytest
import tomlkit
from click.testing import CliRunner

from demigod_cli.main import main
from demigod_hub.rehearsal import rehearse
from demigod_rules import catalog
from demigod_rules.core.dice import Pool
from demigod_rules.core.errors import Refusal
from demigod_rules.core.odds import results
from demigod_rules.core.setup import new_game
from demigod_table.scenario import demo
from support.cases import FOLDER

SCENARIO = tomllib.loads((FOLDER / "sr5.toml").read_text(encoding="utf-8"))["scenario"]
PLAN = "# in and out\nwren hack-on-the-fly lab\nwren enter-host lab\nwren hack-on-the-fly ledger\nwren read-file ledger"


def test_the_command_agrees_with_the_exact_odds(tmp_path):
    """The host is alerted unless the first try works."""
    (tmp_path / "run.toml").write_text(tomlkit.dumps(SCENARIO), encoding="utf-8")
    (tmp_path / "plan.txt").write_text(PLAN, encoding="utf-8")
    arguments = ["rehearse", str(tmp_path / "run.toml"), str(tmp_path / "plan.txt"), "--runs", "1000", "--seed", "1"]
    steps = json.loads(CliRunner().invoke(main, [*arguments, "--json"]).stdout)["steps"]
    hits, defence = results(Pool([("", 12)], 6)), results(Pool([("", 11)]))
    first_try = sum(p * q for own, p in hits.items() for other, q in defence.items() if own > other)
    assert steps[0]["fates"]["alarm"] == pytest.approx(1 - first_try, abs=0.05)
    assert steps[0]["tries"] == pytest.approx(1 / first_try, abs=0.25)
    assert [step["fates"]["paydata"] for step in steps] == [0, 0, 0, steps[3]["done"]]
    assert steps[3]["done"] > 0.5
    assert "4. wren read-file ledger" in CliRunner().invoke(main, [*arguments, "--runs", "10"]).stdout


def test_a_rehearsal_leaves_the_game_alone_and_reports_progress():
    game, progress = new_game(SCENARIO), []
    before = game.state()
    first = rehearse(game, PLAN, 300, seed=2, on_progress=progress.append)
    assert (game.state(), progress[-1]) == (before, 300)
    assert rehearse(game, PLAN, 300, seed=2) == first


def test_a_step_that_cannot_be_played_says_why():
    steps = rehearse(new_game(SCENARIO), "wren enter-host lab\ngm wait 1m", 5)
    assert "needs 1 mark" in steps[0].stopped_by
    assert steps[1].done == 0
    with pytest.raises(Refusal, match="line 3: unknown action 'entr-host'"):
        rehearse(new_game(SCENARIO), "gm wait 1m\n\nwren entr-host lab", 5)
    with pytest.raises(Refusal, match="line 2: unknown actor 'wrn'"):
        rehearse(new_game(SCENARIO), "gm wait 1m\nwrn enter-host lab", 5)


def test_being_bricked_and_converged_on_are_counted():
    plan = "gm set wren overwatch=39 matrix_damage=9\ngm wait 15m"
    last = rehearse(new_game(SCENARIO), plan, 20)[-1]
    assert (last.fates["bricked"], last.fates["convergence"]) == (1, 1)


@pytest.mark.parametrize("rules", catalog.names())
def test_every_ruleset_can_be_rehearsed(rules):
    assert rehearse(demo(rules).game(), "gm next-turn\ngm wait 15m", 5)[-1].done == 1
