import threading

import pytest

from demigod_hardware.board import Board, BuzzerSpec, LightSpec, LockSpec
from demigod_hardware.mock import MockRig
from demigod_hardware.mock.pins import HISTORY
from demigod_hardware.profile import load_board
from demigod_rules.core.errors import Refusal


@pytest.fixture
def build():
    rigs = []

    def build(name, **changes):
        rig, events = MockRig(load_board(name)._replace(**changes)), []
        rigs.append(rig)
        return rig, rig.open_parts(lambda *edge: events.append(edge), events.append), events

    yield build
    for rig in rigs:
        rig.close()


def test_a_chattering_press_is_one_edge_each_way(build):
    rig, _, events = build("cyberdeck")
    rig.press("select", chatter=5)
    rig.release("select", chatter=5)
    rig.tap("key1")
    assert events == [("select", True), ("select", False), ("key1", True), ("key1", False)]


def test_a_tap_longer_than_the_debounce_counts(build):
    rig, _, events = build("gm-panel")
    rig.pin(rig.board.buttons["next"]).glitch(0.02)
    assert events == [("next", True), ("next", False)]


def test_the_knob_has_no_end_stop(build):
    rig, _, events = build("cyberdeck")
    rig.turn(40)
    rig.turn(-2)
    assert events == [1] * 40 + [-1] * 2


def test_an_unknown_button_is_refused(build):
    with pytest.raises(Refusal, match="unknown button 'key1'"):
        build("commlink")[0].press("key1")


def test_parts_start_no_threads_and_rigs_share_no_pins(build):
    threads = set(threading.enumerate())
    (first, parts, _), (second, _, events) = build("cyberdeck"), build("cyberdeck")
    parts.light.set(1, 0, 0)
    first.tap("up")
    assert (first.light(), second.light(), events) == ((1, 0, 0), (0, 0, 0), [])
    assert set(threading.enumerate()) <= threads


def test_a_common_anode_led_is_driven_low(build):
    rig, parts, _ = build("commlink", light=LightSpec(17, 27, 22, common_anode=True))
    parts.light.set(2, 0.25, -1)
    assert [rig.pin(gpio).state for gpio in (17, 27, 22)] == [0, 0.75, 1]
    assert rig.light() == (1, 0.25, 0)


@pytest.mark.parametrize(("level", "lit"), [(0, 0), (0.01, 1), (0.5, 5), (0.99, 9), (1, 10), (3, 10), (-1, 0)])
def test_the_bar_is_dark_or_full_only_at_the_ends(build, level, lit):
    rig, parts, _ = build("cyberdeck")
    parts.bar.fill(level)
    assert rig.bar() == (True,) * lit + (False,) * (10 - lit)


def test_a_passive_buzzer_plays_each_pitch_and_an_active_one_its_own(build):
    rig, parts, _ = build("commlink")
    for hz in (110, 60, 3520, None):
        parts.buzzer.tone(hz)
        assert rig.tone() == hz
    assert list(rig.pin(18).tones) == [110, 60, 3520]
    rig, parts, _ = build("commlink", buzzer=BuzzerSpec(18, "active"))
    parts.buzzer.tone(440)
    assert (rig.pin(18).state, rig.pin(18).frequency) == (1, None)


@pytest.mark.parametrize(
    "lock", [LockSpec(12, "servo", 26), LockSpec(12, "relay", 26), LockSpec(4, "relay", 26, active_low=True)]
)
def test_a_lock_follows_the_game_and_its_release_button(build, lock):
    rig, parts, events = build("target", lock=lock)
    assert not rig.lock_open()
    rig.press("release")
    parts.lock.set(False)
    assert rig.lock_open()
    rig.release("release")
    assert not rig.lock_open()
    parts.lock.set(True)
    rig.tap("release")
    parts.lock.rest()
    assert rig.lock_open()
    assert events[0] == ("release", True)


def test_a_servo_gets_no_pulses_until_it_is_set_or_once_it_rests(build):
    rig, parts, _ = build("target")
    parts.lock.set(True)
    parts.lock.rest()
    assert [round(state.state, 2) for state in rig.pin(12).states] == [0, 0.1, 0]


def test_parts_that_are_left_out_do_nothing():
    with MockRig(Board("bare", "target", {})) as rig:
        rig.open_display().show(bytes(1024))
        parts = rig.open_parts(print)
        parts.light.set(1, 1, 1)
        parts.bar.fill(1)
        parts.buzzer.tone(440)
        parts.motor.set(True)
        parts.lock.set(True)
        parts.lock.rest()
        assert (rig.light(), rig.bar(), rig.tone(), rig.motor(), rig.lock_open()) == ((0, 0, 0), (), None, False, False)


def test_each_change_is_announced_and_history_is_bounded(build):
    rig, parts, _ = build("commlink")
    seen = []
    rig.on_change = lambda: seen.append(rig.motor())
    for running in [True, True, False] * HISTORY:
        parts.motor.set(running)
    assert seen == [True, False] * HISTORY
    assert len(rig.pin(12).states) == HISTORY
