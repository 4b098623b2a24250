"""Games that differ only in a secret send the hacker the same bytes."""

import tomllib

import pytest

from support.cases import FOLDER, changed
from support.secrets import assert_same_bytes, open_table

BASE = changed(
    tomllib.loads((FOLDER / "sr4.toml").read_text(encoding="utf-8"))["scenario"],
    {
        "personas.spider": {"npc": True, "pan": "hidden", "computer": 4, "programs": {"analyze": 3}},
        "files.notes": {"on": "lab", "data_bomb": 0},
        "files.locked": {"on": "lab", "encryption": 3},
        "personas.wren.programs.decrypt": 3,
    },
)
RUN = [
    "wren hack-on-the-fly lab rolled=1,2",
    "wren hack-on-the-fly lab rolled=12,2,10,9",
    "wren decrypt locked rolled=2",
    "wren control-device door",
    "wren copy-file ledger",
    "wren hack-on-the-fly vault",
    "gm wait 1s",
    "wren log-off lab",
]
SECRETS = {
    "ratings and thresholds": {"hosts.lab.firewall": 6, "hosts.lab.system": 2, "hosts.lab.signal": 1},
    "programs": {"hosts.lab.programs": {"armor": 4, "analyze": 1}},
    "IC": {"hosts.lab.ic_running": ["attack", "black_hammer"]},
    "the IC that an alert launches": {"hosts.lab.on_alert": ["launch-ic"]},
    "a reboot's countdown": {"hosts.lab.on_alert": ["reboot"]},
    "an alert": {"hosts.lab.alert_against": ["wren"]},
    "detection": {"hosts.lab.detection": {"wren": 3}},
    "a hidden node": {"hosts.vault": {"pan": "hidden"}},
    "a node behind Stealth": {"hosts.vault": {"programs": {"stealth": 2}}},
    "an intruder in the hacker's own node": {
        "personas.rat": {"npc": True, "programs": {"stealth": 2}, "access": {"wren": "admin"}}
    },
    "a bomb": {"files.notes.data_bomb": 4},
    "encryption's rating": {"files.locked.encryption": 6},
    "IC in a file": {"files.locked.ic": "attack"},
    "files elsewhere": {"files.diary": {"on": "camera"}},
    "an auto-scan": {"personas.spider.access": {"lab": "admin"}, "personas.spider.programs.stealth": 1},
    "being located": {"personas.wren.located": True},
}


@pytest.mark.parametrize("secret", SECRETS)
def test_the_hacker_cannot_tell(secret):
    lines = ["spider auto-scan lab", *RUN] if secret == "an auto-scan" else RUN
    assert_same_bytes(BASE, SECRETS[secret], "wren", lines)


def test_a_track_and_a_patrol_go_unnoticed():
    scenario = changed(BASE, {"personas.wren.programs.stealth": 1})
    lines = ["wren hack-on-the-fly lab rolled=4,0", "lab ic-attack wren ic=patrol rolled=5,0"]
    lines += ["lab ic-attack wren ic=track rolled=5"] * 2
    assert_same_bytes(scenario, {"hosts.lab.ic_running": ["patrol", "track"]}, "wren", lines)


def test_a_closed_backdoor_is_found_out_only_by_trying_it():
    lines = ["wren probe lab rolled=8", "wren use-exploit lab rolled=3", "wren log-off lab"]
    scenario = changed(BASE, {"hosts.lab.on_alert": ["launch-ic"]})
    with open_table(changed(scenario, {"personas.wren.programs.stealth": 3})) as table:
        for line in lines:
            table.run(line)
        assert table.game.icons["wren"].backdoors == {}
        assert table.view("wren")["actors"]["wren"]["wren"]["backdoors"] == {"lab": "personal"}
        assert table.run("wren use-exploit lab", "wren").ok
        assert table.game.icons["wren"].access == {}
        assert table.view("wren")["actors"]["wren"]["wren"]["backdoors"] == {}


def test_each_net_hit_of_perception_buys_one_new_fact():
    with open_table(changed(BASE, {"hosts.lab.ic_running": ["patrol"]})) as table:
        table.view("wren")

        def look(line):
            assert table.run(line).ok
            return table.view("wren")["actors"]["wren"]["lab"]

        first = look("wren matrix-perception lab rolled=1")
        assert first["firewall"] == 4
        assert "alert" not in first
        asked = look("wren matrix-perception lab ask=ic rolled=1")
        assert asked["ic"] == ["patrol"]
        assert "alert" not in asked
        assert look("wren matrix-perception lab rolled=1")["alert"] is False


def test_ic_that_attacks_is_seen_and_can_be_attacked():
    with open_table(changed(BASE, {"hosts.lab.ic_running": ["attack", "patrol"]})) as table:
        table.run("wren hack-on-the-fly lab rolled=4,0")
        table.run("lab ic-attack wren ic=attack rolled=0,0")
        assert table.view("wren")["actors"]["wren"]["lab"]["ic"] == ["attack"]
