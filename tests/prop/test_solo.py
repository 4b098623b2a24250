from contextlib import contextmanager

import pytest

from demigod_prop.solo import Solo
from demigod_rules.core.errors import Refusal
from support.props import RUN, Evening


@contextmanager
def solo_deck(folder, scenario=RUN):
    with Evening() as evening:
        solo = Solo(scenario, folder, seed=1, clock=evening.clock)
        evening.server = solo.server
        yield evening.add("cyberdeck", solo.connect, solo=solo, data=folder)


def test_turns_pass_by_themselves_and_the_game_is_saved(tmp_path):
    with solo_deck(tmp_path) as deck:
        assert deck.evening.game.world.auto_ic
        assert "turn 2" in deck.press("key1", "back").text
    with solo_deck(tmp_path) as deck:
        assert deck.marked == "Kestrel Biolab access 1 of 3"


def test_passing_time_brings_convergence_and_undo_takes_it_back(tmp_path):
    with solo_deck(tmp_path) as deck:
        deck.press("key1", "back").choose("Time and undo", "Pass time", "1d")
        assert deck.text.startswith("CONVERGENCE")
        deck.evening.wait(10)
        deck.press("select").choose("Undo")
        assert not deck.evening.game.icons["wren"].converged


def test_undo_never_switches_the_opposition_off(tmp_path):
    with solo_deck(tmp_path) as deck:
        assert "nothing to undo" in deck.choose("Time and undo", "Undo").read()
        assert deck.evening.game.world.auto_ic


def test_starting_again_asks_first_and_keeps_the_old_save(tmp_path):
    with solo_deck(tmp_path) as deck:
        deck.press("key1", "back").choose("Time and undo", "Start again").press("select")
        assert deck.evening.game.world.turn == 2
        deck.choose("Start again", "Yes")
        deck.evening.wait(2)
        assert "turn 1" in deck.text
        assert len(list(tmp_path.glob("*.previous"))) == 1


def test_a_scenario_with_no_player_is_refused():
    with pytest.raises(Refusal, match="needs a persona"):
        Solo(RUN._replace(text='rules = "sr5"'), None)
