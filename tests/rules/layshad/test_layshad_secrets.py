"""Games that differ only in a secret send the hacker the same bytes."""

import tomllib

import pytest

from support.cases import FOLDER, changed
from support.secrets import assert_same_bytes, bytes_sent, open_table

BASE = tomllib.loads((FOLDER / "layshad.toml").read_text(encoding="utf-8"))["scenario"]
RUN = [
    "wren slow-hack lab rolled=2",
    "gm wait 2d",
    "wren slow-hack lab rolled=2g",
    "wren fast-hack lab rolled=1,3",
    "wren fast-hack lab program=browse rolled=5,1",
    "wren decrypt ledger rolled=3,1",
    "wren scan rolled=0",
    "wren fast-hack door rolled=2g,1,10",
    "lab ic-attack wren ic=track rolled=3,1",
    "gm wait 1s",
]
SECRETS = {
    "ratings and a slow hack's threshold": {"hosts.lab.firewall": 6, "hosts.lab.system": 3},
    "loaded programs, a track and its arrival": {"hosts.lab.loaded": []},
    "a loaded Encrypt": {"devices.door.programs": {"encrypt": 2}, "devices.door.loaded": ["encrypt"]},
    "the alert's response": {"devices.door.on_alert": ["reboot"]},
    "having been spotted": {"hosts.lab.spotted": ["wren"]},
    "a hidden node": {"devices.tag": {"pan": "hidden"}},
    "a hacker behind Stealth": {"personas.rat": {"npc": True, "programs": {"stealth": 2}}},
    "a teammate's programs": {"personas.kit.programs": {"track": 4}},
    "a file's bomb and encryption": {"files.ledger.data_bomb": 3, "files.ledger.encryption": 6},
}


@pytest.mark.parametrize("secret", SECRETS)
def test_the_hacker_cannot_tell(secret):
    assert_same_bytes(BASE, SECRETS[secret], "wren", RUN)


def test_the_hacker_is_told_of_exploits_backdoors_and_failures():
    with open_table(BASE) as table:
        table.run("wren fast-hack lab rolled=0,0g")
        own = table.view("wren")["actors"]["wren"]["wren"]
    assert own["exploits"] == {"lab": ["exploit"]}
    assert own["backdoors"] == {"lab": "personal"}
    assert own["failures"] == {"lab": 1}


def test_a_players_slow_hack_goes_on_without_an_unfit_assistant():
    with open_table(BASE) as table:
        assert table.run("kit slow-hack lab team=wren", "kit").ok
        assert table.game.icons["kit"].slow_hacks["lab"]["team"] == []


def test_a_players_spoof_fails_on_encrypted_traffic():
    scenario = changed(BASE, {"hosts.lab.programs.encrypt": 2, "hosts.lab.loaded": ["encrypt"]})
    with open_table(scenario) as table:
        assert table.run("wren fast-hack lab program=spoof rolled=3,0", "wren", trust_dice=True).ok
        assert table.game.icons["wren"].access == {}


def test_a_user_does_not_see_programs_that_they_would_not_borrow():
    scenario = changed(BASE, {"personas.wren.accounts": {"lab": "personal"}, "personas.wren.programs.command": 4})
    secrets = {"hosts.lab.programs.browse": 4, "devices.door.system": 1}
    assert_same_bytes(scenario, secrets, "wren", ["wren log-on lab", "wren data-search lab rolled=1"])


def test_a_refused_spoof_does_not_name_the_alert():
    with open_table(changed(BASE, {"hosts.lab.alert_against": ["kit"]})) as table:
        told = "".join(bytes_sent(table, "wren", ["wren fast-hack lab program=spoof rolled=3,0"])[1:])
    assert "no new IDs" in told
    assert "alert" not in told
    assert "alarm" not in told


def test_a_technomancers_cipher_holds_against_a_players_decrypt():
    scenario = changed(BASE, {"files.diary": {"on": "echo"}, "personas.wren.spotted": ["diary"]})
    with open_table(scenario) as table:
        assert table.run("echo manual diary program=encrypt rolled=2").ok
        assert table.run("wren decrypt diary rolled=4,0", "wren", trust_dice=True).ok
        assert table.game.icons["diary"].encryption == 2


def test_a_loose_agent_that_attacks_is_seen():
    rat = {"npc": True, "programs": {"attack": 3}, "spotted": ["wren"]}
    with open_table(changed(BASE, {"personas.rat": rat})) as table:
        assert table.run("rat attack wren agent=true rolled=0,0").ok
        assert table.view("wren")["actors"]["wren"]["rat"]["ic"] == ["attack"]
