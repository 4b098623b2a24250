"""The firmware from a button's edge to the display's bus, beside luma's canvas, TrueType text and stock driver."""

import time
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from statistics import mean, median

from luma.core.render import canvas
from luma.oled import device as stock_devices
from PIL import ImageFont

from benchmarks.games import grown
from benchmarks.measure import Row, at_least, at_most
from demigod_hardware.mock import MockRig
from demigod_rules import catalog
from demigod_table.scenario import demo
from support.props import PRESS_SECONDS, Evening

ROUNDS = 30
USUAL_PRESSES = {
    "opening a target": "select",
    "the next action and its odds": "down",
    "going back": "back",
    "the next target": "down",
    "the target before": "up",
}


class NoBus:
    def command(self, *values):
        pass

    data = cleanup = command


class BareRig(MockRig):
    """Without the fake controller, whose decoding is no part of a prop's work."""

    def _open_bus(self, spec):
        return NoBus()

    def _frame_sent(self):
        pass


class Stock:
    def __init__(self):
        self.device, self.font = stock_devices.ssd1306(NoBus()), ImageFont.load_default(size=9)
        self.device.persist = True

    def draw(self, text):
        with canvas(self.device) as pen:
            for row, line in enumerate(text.splitlines()):
                pen.text((0, row * 8), line, fill=1, font=self.font)


def cpu_of(work):
    """On all threads."""
    start = time.process_time()
    work()
    return time.process_time() - start


def press_cpu(deck, name):
    """From the button's edges to the last byte on the bus, and then in the pause before the next press."""

    def press():
        deck.rig.tap(name)
        deck.prop.step()
        deck.prop.step()
        deck.rig.settle()

    return cpu_of(press), cpu_of(lambda: deck.evening.wait(PRESS_SECONDS)), deck.text


def change_the_view(deck, number):
    """So that nothing drawn in an earlier round can be used again."""
    deck.evening.server.run(f"gm set {deck.seat} name=Decker{number % 2}")
    return cpu_of(lambda: deck.evening.wait(PRESS_SECONDS))


def browsing(deck, number):
    change_the_view(deck, number)
    return {job: press_cpu(deck, name) for job, name in USUAL_PRESSES.items()}


def acting(deck, number):
    """The command is held up on its way, since the table's work is the hub's."""
    deck.press("select").evening.wait(PRESS_SECONDS)
    deck.transport.working = False
    sending = press_cpu(deck, "select")
    assert "sending" in deck.text
    deck.transport.working = True
    deck.evening.wait(10)
    leaving = press_cpu(deck, "select")
    deck.evening.gm("gm undo")
    deck.hold("back")
    return {"sending an action": sending, "leaving its result": leaving}


def medians(rules, play, least_offers):
    """For each press: its CPU, the idle CPU after it, and stock's for the same words, taken turn about."""
    stock, found = Stock(), defaultdict(list)
    with Evening(demo(rules)) as evening:
        deck = evening.prop("deck", rig=BareRig)
        evening.wait(2)
        while len(deck.press("select").lines()) < least_offers:
            deck.press("back", "down")
        target = deck.press("back").prop.role.screen.item.label
        for number in range(ROUNDS):
            for job, (ours, idle, text) in play(deck.move_to(target), number).items():
                found[job].append((ours, idle, cpu_of(partial(stock.draw, text))))
    return {job: [median(column) for column in zip(*rounds, strict=True)] for job, rounds in found.items()}


def cpu_rows():
    """A cursor needs two offers to move between."""
    found = [medians(rules, browsing, 2) | medians(rules, acting, 1) for rules in catalog.names()]
    for job in found[0]:
        ours, idle, stock = map(mean, zip(*(each[job] for each in found), strict=True))
        worst = min(each[job][2] / each[job][0] for each in found)
        detail = (
            f"{ours * 1e3:.3f} ms against {stock * 1e3:.2f}, over every ruleset's demo; {worst:.1f}x in the worst; "
            f"{idle * 1e3:.2f} ms of working ahead follows the frame"
        )
        yield at_least(f"Button to new frame, {job}, times less CPU than luma", stock / ours, 10, "x", detail)


def menu_seconds(rules, icons):
    """A change to the view and the usual presses, with all the working ahead counted."""
    with Evening(grown(rules, icons)) as evening:
        deck, times = evening.prop("deck", rig=BareRig), []
        evening.wait(2)
        for number in range(12):
            update = change_the_view(deck, number)
            times.append(update + sum(sum(press_cpu(deck, name)[:2]) for name in USUAL_PRESSES.values()))
        return median(times), len(deck.prop.role.seat.sights)


def size_rows():
    for rules in catalog.names():
        (small, few), (large, many) = menu_seconds(rules, 50), menu_seconds(rules, 500)
        detail = f"{large * 1e3:.2f} ms with {many} icons in view, {small * 1e3:.2f} ms with {few}"
        yield at_most(
            f"An update and five presses on a prop, 500 icons against 50, {rules}", large / small, 3, "x", detail
        )


def rows() -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        found = list(cpu_rows())
    yield from found
    yield from size_rows()
