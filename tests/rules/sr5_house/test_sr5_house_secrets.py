"""Each secret of the house rules, varied: the seat must be sent the same bytes."""

import tomllib

import pytest

from support.cases import FOLDER, changed
from support.secrets import assert_same_bytes, bytes_sent, open_table

TABLE = changed(
    tomllib.loads((FOLDER / "sr5-house.toml").read_text(encoding="utf-8"))["scenario"],
    {"personas.guard.npc": True, "personas.spy.npc": True, "files.ledger.text": "Soy paste."},
)
RUN = [
    "wren probe lab rolled=4,2,18",
    "wren backdoor-entry lab rolled=4,2",
    "wren brute-force kiosk rolled=1,2",
    "wren matrix-perception rolled=1,5",
    "wren brute-force ghost",
    "wren control-device door",
    "gm next-turn",
]
SECRETS = {
    "stats and pools": {"hosts.lab.rating": 8, "devices.kiosk.rating": 6, "personas.guard.willpower": 1},
    "a silent network": {"personas.ghost.silent": True, "personas.ghost.npc": True},
    "an icon in another cell": {"devices.ghost.cell": "uptown"},
    "IC not yet launched": {"hosts.lab.ic": ["black"]},
    "an unread file": {"files.ledger.text": "Not soy paste.", "files.ledger.protection": 3},
    "being hacked": {"personas.spy.access.wren": "admin"},
    "being snooped on": {"personas.spy.snooping": ["wren"]},
    "being traced": {"personas.wren.located": True},
    "a call that it has no ear on": {"personas.guard.call": "spy"},
}


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_does_not_reach_the_decker(secret):
    assert_same_bytes(TABLE, SECRETS[secret], "wren", RUN)


def test_a_probes_lifetime_is_secret():
    with open_table(TABLE) as short, open_table(TABLE) as long:
        soon = bytes_sent(short, "wren", ["wren probe lab rolled=4,2,6", "gm wait 2h"])
        assert soon == bytes_sent(long, "wren", ["wren probe lab rolled=4,2,18", "gm wait 2h"])


def test_a_hack_a_snoop_and_a_trace_tell_their_target_nothing():
    with open_table(TABLE) as table:
        for line in ("brute-force wren level=admin rolled=3,0", "snoop wren", "trace-icon wren"):
            outcome = table.run(f"spy {line}")
            assert outcome.ok
            assert "wren" not in outcome.updates


def test_the_clock_is_public_and_the_gm_is_warned_that_waiting_does_not_move_it():
    with open_table(TABLE) as table:
        table.run("wren brute-force lab rolled=3,0")
        assert table.view("wren")["actors"]["wren"]["wren"]["overwatch"] == 1
        assert "only Next turn" in str(table.run("gm wait 1m").entry)


def test_asking_about_a_file_once_does_not_show_that_it_is_encrypted_later():
    with open_table(TABLE) as table:
        table.view("wren")
        for line in ("wren matrix-perception ledger rolled=1", "wren ask ledger about=protection"):
            assert table.run(line).ok
        assert "wren" not in table.run("gm set ledger protection=2").updates
