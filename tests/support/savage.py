"""Tables and presses for the two Savage Worlds rulesets."""

import tomllib

from demigod_rules.core.offers import offers
from demigod_rules.core.views import View
from demigod_table.scenario import demo
from support.cases import FOLDER, changed
from support.secrets import open_table


def base(rules, changes=None):
    """The worked cases' table, with wren as the only player."""
    scenario = tomllib.loads((FOLDER / f"{rules}.toml").read_text(encoding="utf-8"))["scenario"]
    others = {f"personas.{name}.npc": True for name in scenario["personas"] if name != "wren"}
    return changed(scenario, others | (changes or {}))


def menu(table, seat, target=None):
    return list(offers(View(table.rules, seat, table.view(seat)["actors"][seat]), target))


def labels(table, seat, target=None):
    return [offer.label for offer in menu(table, seat, target)]


def presses_to_finish_demo(rules, seat, host, seed, most=60):
    """How many first offers it takes to follow the demo's hints to its worst alarm; None if it never comes."""
    targets = [host, "paydata", "door", "camera"]
    with open_table(tomllib.loads(demo(rules).text), seed) as table:
        for count in range(1, most):
            me = table.game.icons[seat]
            step = 0 if not me.inside else 1 if not me.loot else 2 if not table.game.icons["door"].open else 3
            found = menu(table, seat, None if me.shaken else targets[step])
            if me.crashed:
                return None
            assert table.run(str(found[0].command), seat).ok
            if table.game.world.hint == len(targets) and me.loot:
                return count
    return None
