"""The firmware from a button's edge to the display's bus, beside luma's canvas, TrueType text and stock driver."""

import time
import warnings
from collections.abc import Iterator
from itertools import cycle, pairwise
from statistics import median

from luma.core.render import canvas
from luma.oled import device as stock_devices
from PIL import ImageFont

from benchmarks.games import grown
from benchmarks.measure import Row, at_least, at_most, median_seconds
from demigod_hardware.mock import MockRig
from demigod_hardware.mock.controller import fake_controller, to_image
from demigod_table.scenario import demo
from support.props import Evening

DEMO_STEPS = [
    ("Halcyon Labs", "Enter host"),
    ("Trial results", "Read file"),
    ("Maglock", "Open or use"),
    ("Halcyon Labs", "Exit host"),
]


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


def stock_frame_seconds(texts):
    device, font = stock_devices.ssd1306(NoBus()), ImageFont.load_default(size=9)
    device.persist, screens = True, cycle(texts)

    def draw():
        with canvas(device) as pen:
            for row, line in enumerate(next(screens).splitlines()):
                pen.text((0, row * 8), line, fill=1, font=font)

    return median_seconds(draw, 100, time.process_time)


def press_seconds(deck, names, rounds=100):
    """CPU on both threads. Returns the median for each button, and the texts that it led to."""
    times, texts = {name: [] for name in names}, {name: set() for name in names}
    for name in names * rounds:
        start = time.process_time()
        deck.rig.tap(name)
        deck.prop.step()
        deck.prop.step()
        deck.rig.settle()
        times[name].append(time.process_time() - start)
        texts[name].add(deck.text)
    return {name: (median(times[name]), texts[name]) for name in names}


def cpu_rows():
    with Evening(demo("sr5")) as evening:
        deck = evening.prop("deck", rig=BareRig)
        evening.wait(2)
        move, move_texts = press_seconds(deck, ["down", "up"])["down"]
        opening, _ = press_seconds(deck, ["select", "back"])["select"]
    stock = stock_frame_seconds(move_texts)
    detail = (
        f"{move * 1e3:.3f} ms against {stock * 1e3:.2f}; opening a target, rules and odds included, {opening * 1e3:.2f}"
    )
    yield at_least("Button to new frame for a cursor move, times less CPU than luma", stock / move, 10, "x", detail)


def home_seconds(icons):
    """A change to the view, and then a press that opens the first target and one that goes back."""
    with Evening(grown("sr5", icons)) as evening:
        deck, times = evening.prop("deck", rig=BareRig), []
        for number in range(30):
            evening.server.run(f"gm set {deck.seat} matrix_damage={number % 2}")
            start = time.process_time()
            evening.wait(0)
            deck.press("down", "up", "select", "back")
            times.append(time.process_time() - start)
        return median(times), len(deck.prop.role.seat.sights)


class RecordingRig(MockRig):
    frames = None

    def _frame_sent(self):
        super()._frame_sent()
        if self.frames is not None and self.frames[-1:] != [self.pages()]:
            self.frames.append(self.pages())


def stock_bytes(name, frames):
    controller = fake_controller(name)
    device = getattr(stock_devices, name)(controller)
    device.persist, start = True, controller.wire_bytes
    for frame in frames:
        device.display(to_image(frame))
    return controller.wire_bytes - start


def play_the_demo(evening, deck):
    """As its hints say: into the host, the paydata, the door, out again, and on to convergence."""

    def choose(*labels):
        deck.choose(*labels)
        evening.wait(3)

    for target, action in DEMO_STEPS:
        choose(target)
        while action not in deck.text:
            choose("Hack on the fly")
            deck.press("select")
        choose(action)
        deck.press("back")
    while not deck.text.startswith("CONVERGENCE"):
        evening.gm("gm wait 15m")
        evening.wait(10)


def bus_rows():
    with Evening(demo("sr5")) as evening:
        deck = evening.prop("deck", rig=RecordingRig)
        evening.after_each_turn = deck.rig.settle  # so that no frame is dropped
        evening.wait(2)
        deck.rig.frames, controller = [], deck.rig.controller
        start = controller.wire_bytes
        deck.press("down")
        move = controller.wire_bytes - start
        play_the_demo(evening, deck.press("up"))
        run, frames = controller.wire_bytes - start, list(deck.rig.frames)
    stock = stock_bytes("ssd1306", frames[:1])
    yield at_least(
        "Bus bytes for a cursor move in the firmware, times fewer", stock / move, 30, "x", f"{move} against {stock}"
    )
    floor = sum(a != b for before, after in pairwise(frames) for a, b in zip(before, after, strict=True))
    for name in ("ssd1306", "sh1106"):
        stock = stock_bytes(name, frames)
        detail = f"{run} against {stock}, for {len(frames)} frames with the films; {floor} bytes of picture changed"
        yield at_least(f"Bus bytes over the sr5 demo, times fewer than stock {name}", stock / run, 4, "x", detail)


def rows() -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        found = [*cpu_rows(), *bus_rows()]
    yield from found
    (small, few), (large, many) = home_seconds(50), home_seconds(500)
    detail = f"{large * 1e3:.2f} ms with {many} icons in view, {small * 1e3:.2f} ms with {few}"
    yield at_most("An update and four presses on a prop, 500 icons against 50", large / small, 3, "x", detail)
