"""How many presses a hack takes, counted by making them, and a prop's memory over a long evening."""

import gc
import sys
from collections.abc import Iterator
from itertools import cycle, islice

from benchmarks.frames import BareRig
from benchmarks.measure import Row, at_most
from demigod_rules import catalog
from demigod_table.scenario import demo
from support.props import Evening

PRESSES = 100_000
GIVE_UP = 9


def presses_to_act(deck, button):
    before, played = deck.presses, len(deck.evening.played())
    while len(deck.evening.played()) == played and deck.presses - before < GIVE_UP:
        deck.press(button)
    return deck.presses - before


def counts(rules):
    """On the first target that offers anything: by the menu, by the shortcut, a repeat, and the GM's share."""
    with Evening(demo(rules)) as evening:
        deck = evening.prop("deck")
        while "Nothing now" in deck.press("select").text:
            deck.press("back", "down")
        by_menu = presses_to_act(deck.press("back"), "select")
        waits_for_gm = len(evening.game.world.pending)
        evening.gm("gm undo")
        by_shortcut = presses_to_act(deck.press("back"), "key1")
        evening.gm("gm undo")
        return by_menu, by_shortcut, presses_to_act(deck, "key2"), waits_for_gm


def blocks_gained():
    """Mostly looking through menus, with a hack and its undo every 1,000 presses."""
    browse = cycle("down down down up up up select down down up up back up up down down".split())  # noqa: SIM905
    with Evening(demo("sr5")) as evening:
        deck = evening.prop("deck", rig=BareRig)

        def play(presses):
            for _ in range(presses // 1000):
                for name in islice(browse, 992):
                    deck.rig.tap(name)
                    deck.prop.step()
                    deck.prop.step()
                deck.home().press("key1", "down", "up", "back", "down", "up")
                evening.gm("gm undo")
            for _, gpio in deck.rig.board.pins():
                deck.rig.pin(gpio).clear_states()  # only mock pins have a history
            gc.collect()
            return sys.getallocatedblocks()

        early = play(PRESSES // 4)
        return early, play(PRESSES - PRESSES // 4)


def rows() -> Iterator[Row]:
    found = {rules: counts(rules) for rules in catalog.names()}
    jobs = {"a hack on the marked target": 2, "a hack by shortcut key": 1, "a repeat": 1, "the GM, for a hack": 0}
    for place, (job, target) in enumerate(jobs.items()):
        detail = ", ".join(f"{rules} {each[place]}" for rules, each in found.items())
        yield at_most(f"Presses for {job}, at worst", max(each[place] for each in found.values()), target, "", detail)
    early, late = blocks_gained()
    detail = f"{late} of Python's memory blocks against {early}, with the table in the same process"
    yield at_most(f"Memory after {PRESSES:,} presses, against after a quarter of them", late / early, 1.02, "x", detail)
