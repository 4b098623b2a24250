"""A prop's start, memory and idling, in a fresh process on mock pins that joins a hub over MQTT. Needs Linux."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.measure import Row, at_most
from demigod_hub.brokers import Embedded
from demigod_hub.hub import Hub
from demigod_table.scenario import demo

RUNS = 7
SETTLE_SECONDS, IDLE_SECONDS = 2, 5
BASELINE = "import gpiozero, luma.oled.device, PIL.Image, paho.mqtt.client; print('ready', flush=True); input()"
# `demigod-prop`, with a line printed whenever the display's writer has used the bus.
PROP = """
import os
from demigod_hardware.mock import MockRig
from demigod_prop.main import main
sent = MockRig._frame_sent
MockRig._frame_sent = lambda rig: (sent(rig), any(rig.pages()) and os.write(1, b"frame\\n"))
main()
"""


@contextmanager
def started(*arguments):
    """The process, and a function that waits for some words from it and gives the seconds since its start."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def until(words):
            next(line for line in process.stdout if words in line)
            return time.perf_counter() - start

        try:
            yield process, until
        finally:
            process.kill()


def resident_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def cpu_seconds(process):
    return sum(int(each.read_text().split()[0]) for each in Path(f"/proc/{process.pid}/task").glob("*/schedstat")) / 1e9


def one_start(prop):
    with started(BASELINE) as (process, until):
        baseline = until(b"ready"), resident_megabytes(process)
    with started(*prop) as (process, until):
        return *baseline, until(b"frame"), until(b"\\n> "), resident_megabytes(process)


def idling(prop):
    """The share of a core, and the frames sent. A bad command marks each end of the wait in the prop's output."""
    with started(*prop) as (process, until):
        until(b"\\n> ")
        time.sleep(SETTLE_SECONDS)
        process.stdin.write(b"start\n")
        process.stdin.flush()
        until(b"'start'")
        before = cpu_seconds(process)
        time.sleep(IDLE_SECONDS)
        share = (cpu_seconds(process) - before) / IDLE_SECONDS
        process.stdin.write(b"end\n")
        process.stdin.flush()
        frames = 0
        while b"'end'" not in (line := next(process.stdout)):
            frames += line == b"frame\n"
        return share, frames


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name, Hub(Path(name, "hub"), demo("sr5"), broker=Embedded()) as hub:
        with hub.reading() as table:
            seat = next(seat for seat, kind in table.seats().items() if kind == "deck")
        config = Path(name, "demigod.toml")
        config.write_text(hub.provision("deck", seat, "cyberdeck").to_toml())
        prop = PROP, "--mock", "--config", str(config), "--data", name
        base, base_memory, frame, menu, memory = map(median, zip(*(one_start(prop) for _ in range(RUNS)), strict=True))
        share, frames = idling(prop)
    against = f"against {base * 1e3:.0f} ms to import gpiozero, luma.oled, Pillow and paho"
    yield at_most("Prop start to first frame", frame / base, 0.75, "x", f"{frame * 1e3:.0f} ms {against}")
    yield at_most("Prop start to its menu", menu / base, 1.5, "x", f"{menu * 1e3:.0f} ms {against}")
    yield at_most("Prop memory", memory / base_memory, 1.15, "x", f"{memory:.1f} MiB against {base_memory:.1f}")
    yield at_most("Idle prop, CPU", share * 100, 0.3, "%", f"over {IDLE_SECONDS} s, online")
    yield at_most("Idle prop, frames on the bus", frames, 0, "")
