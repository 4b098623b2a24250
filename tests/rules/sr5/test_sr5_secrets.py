"""Each secret of the 5th edition, varied: the seat must be sent the same bytes."""

import tomllib

import pytest

from support.cases import FOLDER, changed
from support.secrets import assert_same_bytes, open_table

TABLE = changed(
    tomllib.loads((FOLDER / "sr5.toml").read_text(encoding="utf-8"))["scenario"],
    {
        "personas.spider.npc": True,
        "personas.guard.npc": True,
        "personas.wren.overwatch": 3,
        "hosts.lab.ic": [],
        "files.ledger.text": "Eleven of twelve.",
    },
)
RUN = [
    "wren hack-on-the-fly lab rolled=4,3",
    "wren hack-on-the-fly cam rolled=1,2",
    "wren matrix-perception door rolled=2",
    "wren hack-on-the-fly ghost",
    "wren matrix-perception ghost",
    "wren enter-host lab",
    "wren hack-on-the-fly ledger rolled=3,2",
    "wren data-spike memo",
    "gm next-turn",
    "gm wait 15m rolled=5",
]
SECRETS = {
    "the Overwatch Score": {"personas.wren.overwatch": 20},
    "convergence in a host": {"personas.wren.overwatch": 30},
    "the defenders' pools": {"hosts.lab.rating": 9, "devices.cam.rating": 6, "personas.guard.willpower": 1},
    "marks on the player": {"hosts.lab.marks.wren": 2, "personas.spider.marks.wren": 3},
    "marks on others": {"personas.spider.marks.cam": 2},
    "another's programs and damage": {"personas.spider.programs": ["sneak"], "devices.cam.matrix_damage": 4},
    "another's gear": {"personas.guard.gear": "cyberdeck"},
    "a file's protection, bomb and text": {
        "files.ledger.protection": 4,
        "files.ledger.bomb": 3,
        "files.ledger.text": "Twelve of twelve.",
    },
    "a silent icon": {"devices.ghost.silent": True},
    "an icon in another host": {
        "hosts.other.silent": True,
        "personas.ghost.inside": "other",
        "personas.ghost.npc": True,
    },
    "an archived file": {"files.memo.on": "lab", "files.memo.archived": True},
    "a host's alert": {"hosts.lab.alert": True},
    "being located": {"personas.wren.located": True},
}


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_does_not_reach_the_decker(secret):
    assert_same_bytes(TABLE, SECRETS[secret], "wren", RUN)


def test_the_launch_order_is_secret_from_outside():
    assert_same_bytes(
        TABLE, {"hosts.lab.ic": ["black-ic"]}, "wren", [*RUN[:5], "gm set lab alert=true", "gm next-turn"]
    )


def test_a_search_for_silent_icons_looks_the_same_when_it_fails():
    lines = ["wren matrix-perception pick=random rolled=1,4"]
    assert_same_bytes(TABLE, {"devices.ghost.silent": True}, "wren", lines)


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("wren edit-file ledger op=copy rolled=2,2", {"files.ledger.protection": 2}),
        ("wren crack-file ledger rolled=0,0", {"files.ledger.protection": 2}),
        ("wren hide lab rolled=2,2", {"hosts.lab.marks.wren": 1}),
    ],
)
def test_a_secret_obstacle_looks_like_any_failure(line, secret):
    inside = changed(TABLE, {"personas.wren.inside": "lab", "personas.wren.marks.ledger": 1})
    assert_same_bytes(inside, secret, "wren", [line])


def news(table, line, seat):
    return [item["text"] for item in table.run(line).updates.get(seat, {}).get("news", [])]


def test_a_target_learns_only_of_a_successful_attack_and_a_failed_sleaze():
    with open_table(TABLE) as table:
        assert "wren" not in table.run("spider hack-on-the-fly wren rolled=2,0").updates
        assert "wren" not in table.run("spider brute-force wren rolled=1,1").updates
        assert news(table, "spider brute-force wren rolled=2,0", "wren") == ["wren is under attack!"]
        assert news(table, "spider hack-on-the-fly wren rolled=0,0", "wren") == ["wren caught spider sneaking in."]


def own_sight(table, icon="wren"):
    return table.view("wren")["actors"]["wren"][icon]


def test_baby_monitor_shows_the_score_and_dramatic_secrecy_only_a_coarse_bar():
    with open_table(changed(TABLE, {"personas.wren.programs": ["baby-monitor"]})) as table:
        assert own_sight(table)["overwatch"] == 3
    dramatic = changed(TABLE, {"secrecy": "dramatic"})
    assert_same_bytes(dramatic, {"personas.wren.overwatch": 7}, "wren", [])
    with open_table(changed(dramatic, {"personas.wren.overwatch": 30})) as table:
        assert own_sight(table)["heat"] == 4


def test_an_answer_is_kept_as_it_was_given():
    with open_table(TABLE) as table:
        table.run("wren matrix-perception lab rolled=2")
        assert news(table, "wren ask lab about=firewall", "wren") == ["lab: Firewall 7."]
        table.run("gm set lab firewall=2")
        assert own_sight(table, "lab")["answers"] == ["Firewall 7"]


def test_a_player_cannot_claim_a_passcode():
    mined = changed(TABLE, {"personas.wren.inside": "lab", "personas.wren.marks.ledger": 1, "files.ledger.bomb": 1})
    with open_table(mined) as table:
        assert table.run("wren read-file ledger passcode=true", "wren").ok
        assert not table.game.icons["wren"].loot
    with open_table(changed(mined, {"personas.wren.passcodes": ["ledger"]})) as table:
        assert table.run("wren read-file ledger", "wren").ok
        assert table.game.icons["wren"].loot["ledger"]["text"] == "Eleven of twelve."


@pytest.mark.parametrize(
    ("secret", "hits"),
    [
        ({"devices.ghost.position": 500}, 0),
        ({"devices.ghost.position": 50_000}, 4),
        ({"devices.ghost.position": 500, "devices.ghost.silent": True}, 4),
        ({"devices.ghost.position": 500, "devices.ghost.grid": "ares"}, 4),
        ({"devices.ghost.position": 500, "devices.ghost.wireless": False}, 4),
    ],
)
def test_looking_far_off_tells_nothing_of_what_it_does_not_find(secret, hits):
    assert_same_bytes(TABLE, secret, "wren", [f"wren matrix-perception within=10km rolled={hits}"])


def test_asking_about_a_file_once_does_not_show_what_is_done_to_it_later():
    with open_table(changed(TABLE, {"personas.wren.inside": "lab"})) as table:
        table.view("wren")
        for line in ("matrix-perception ledger rolled=2", "ask ledger about=bomb", "ask ledger about=protection"):
            assert table.run(f"wren {line}").ok
        assert "wren" not in table.run("gm set ledger bomb=2 protection=2").updates


@pytest.mark.parametrize(
    "line",
    [
        "spider snoop wren rolled=3,0",
        "spider trace-icon wren rolled=3,0",
        "spider format-device wren rolled=3,0",
        "spider matrix-perception wren rolled=3",
        "spider data-spike wren rolled=0,3",
        "spider crash-program wren program=armor rolled=0,3",
        "spider reboot wren rolled=0,3",
        "spider hack-on-the-fly toy rolled=3,0",
        "spider brute-force toy rolled=0,3",
        "echo thread wren form=resonance-spike level=2 rolled=0,3,2",
        "echo thread wren form=cleaner level=2 rolled=2,2",
    ],
)
def test_what_a_target_may_not_notice_sends_it_nothing(line):
    stalked = {
        "personas.spider.marks.wren": 3,
        "personas.spider.electronic_warfare": 3,
        "personas.wren.programs": ["armor"],
        "devices.toy.master": "wren",
    }
    with open_table(changed(TABLE, stalked)) as table:
        table.view("wren")
        outcome = table.run(line)
        assert outcome.ok
        assert "wren" not in outcome.updates
