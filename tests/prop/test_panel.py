import pytest


@pytest.fixture
def panel(evening):
    held = evening.prop("gm")
    evening.wait(2)
    return held


def test_next_turn_pass_time_and_undo(evening, panel):
    assert "TURN 2\n0:00:03" in panel.press("next").text
    assert "0:15:03" in panel.press("time").text
    assert "0:00:03" in panel.press("undo").text
    assert evening.game.world.time == 3


def test_a_refusal_is_shown(panel):
    assert "undo" in panel.press("undo").text


def test_secrets_show_only_while_the_button_is_held(evening, panel):
    before = panel.frame()
    evening.gm("gm set wren overwatch=27 link_locked=true")
    assert panel.frame() == before
    panel.rig.press("peek")
    evening.wait(5)
    assert "Wren Overwatch 27 of 40" in panel.text
    assert "Wren link-locked" in panel.text
    panel.press("next")
    panel.rig.release("peek")
    evening.wait(0)
    assert panel.frame() == before


def test_a_secret_cue_makes_no_sound_light_or_pixel(evening, panel):
    evening.gm("gm set gm secrecy=strict")
    evening.gm("wren hack-on-the-fly lab rolled=6,1")
    evening.wait(120)
    panel.rig.settle()
    changes = []
    panel.rig.on_change = lambda: changes.append(evening.now)
    outcome = evening.gm("wren hack-on-the-fly lab rolled=0,4")
    evening.wait(5)
    panel.rig.settle()
    assert any(news.get("cue") for news in outcome.entry["news"])
    assert changes == []


def test_mute(evening, panel):
    assert "muted" in panel.press("mute").text
    evening.gm("gm cue alarm")
    assert (panel.rig.tone(), panel.rig.light()) == (None, (1, 0, 0))


def test_holding_mute_asks_before_shutting_down(evening):
    asked = []
    panel = evening.prop("gm", power_off=lambda: asked.append(True))
    panel.hold("mute").press("undo")
    assert not asked
    assert "Shutting down" in panel.hold("mute").press("next").text
    assert asked
    assert evening.played() == []
