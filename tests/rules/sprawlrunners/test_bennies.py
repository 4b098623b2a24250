from random import Random

import pytest

from support.playing import random_move
from support.savage import base
from support.secrets import open_table

RICH = {"auto_ic": True, "personas.wren.bennies": 99}
TABLES = {
    "sprawlrunners": {
        "personas.wren.deck": "custom",
        "personas.wren.utilities": ["persuasion", "fighting", "stealth", "spoof", "keepalive", "tacnet"],
        "personas.guard.defence": "parabellum",
        "hosts.vault.parent": "lab",
        "hosts.lab.ic": ["killer"],
    },
    "furious": {"files.note.on": "guard"},
}


def standing(table):
    """The GM's view, less the Bennies and what is empty."""
    reports = {icon.id: table.rules.report(icon) for icon in table.game.icons.values()}
    return {
        (icon_id, name): sorted(value) if isinstance(value, list) else value
        for icon_id, report in reports.items()
        for name, value in report.items()
        if value and name != "bennies"
    }


def totals(rng):
    return ",".join(str(rng.randint(1, 12)) for _ in range(8))


@pytest.mark.parametrize("rules", TABLES)
def test_a_benny_leaves_the_game_as_if_its_roll_had_come_first(rules):
    """SPR-8."""
    replayed = 0
    for seed in range(10):
        rng = Random(seed)
        with open_table(base(rules, RICH | TABLES[rules]), seed) as table:
            for _ in range(60):
                seat, line, offer = random_move(table, rng)
                if seat != "wren" or offer.test is None:
                    table.run(line, seat)
                    continue
                if "card" in offer.action.options:
                    line += f" card={rng.choice('27KA')}"
                better, rest = rng.randint(3, 14), totals(rng)
                assert table.run(f"{line} rolled={better},{rest}").ok
                expected = standing(table)
                table.run("gm undo")
                table.run(f"{line} rolled={rng.randint(1, better)},{totals(rng)}")
                assert table.run(f"wren benny rolled={better},{rest}").ok, line
                assert standing(table) == expected, line
                replayed += 1
    assert replayed > 50
