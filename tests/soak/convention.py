"""`make convention`: many tables on one Mosquitto, set up as docs/hub.md says. It needs Linux.

Each table has a `demigod hub --broker` process. Its 8 props are links with no screens, on a thread of this process.
"""

import queue
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import click

from demigod_hub.addresses import LOOPBACK
from demigod_hub.brokers.mosquitto import CONFIG, find_mosquitto
from demigod_hub.certificate import own_certificate
from demigod_hub.provisioning import provision
from demigod_hub.store import Store
from demigod_link import topics
from demigod_link.connect import connect
from demigod_link.events import Status, Told
from soak.processes import HubProcess, quiet_port, set_wall_clock
from soak.stage import SCENARIO, SEATS
from support.links import PATIENCE, wait_for
from support.serving import Laptop

START_UP = 120  # seconds for all props to come online


class Findings(NamedTuple):
    latencies: list[float]  # seconds from each command to the last of its table's props having it
    crossed: list[str]  # what a prop, or a spy that subscribes to everything, got from another table
    hub_megabytes: list[float]
    broker_megabytes: float


class ConventionTable:
    """Every table has the same scenario, seats and prop names, so only the broker keeps them apart."""

    def __init__(self, hall, number, url):
        self.number, self.data = number, hall / f"table-{number}"
        self.heard = []
        options = ["--bind", LOOPBACK, "--port", 0, "--broker", url, "--broker-certificate", hall / "certificate.pem"]
        self.hub = HubProcess(hall, self.data.name, ["hub", hall / "run.toml", "--data", self.data, *options])
        self._woken = queue.SimpleQueue()

    def provision(self):
        wait_for(lambda: self.hub.console, "a hub")
        with closing(Store(self.data)) as store:
            self.files = [provision(store, seat, seat) for seat in SEATS]
            self.spy = provision(store, "spy")
        wait_for(lambda: all(".spy" in self.exported(name) for name in ("acl", "passwords")), "the hub's export")

    def exported(self, name):
        return (self.data / "broker" / name).read_text()

    def join(self, stack):
        self._links = {
            file.name: stack.enter_context(closing(connect(file, partial(self._woken.put, file.name))))
            for file in self.files
        }

    def wait_until_online(self):
        self._serve(lambda: all(link.status is Status.ONLINE for link in self._links.values()), START_UP)

    def play(self, start, commands):
        """One command a second, from each prop in turn."""
        latencies, start = [], start + Random(self.number).random()
        for turn in range(commands):
            self._serve(lambda due=start + turn: time.monotonic() >= due, START_UP)
            seat, call = SEATS[turn % len(SEATS)], f"table-{self.number}-call-{turn}"
            expected, sent = len(self.heard) + len(SEATS), time.perf_counter()
            self._links[seat].send(f"{seat} message team text={call}")
            self._serve(lambda expected=expected: len(self.heard) >= expected, PATIENCE)
            latencies.append(time.perf_counter() - sent)
        return latencies

    def _serve(self, is_done, patience):
        deadline = time.monotonic() + patience
        while not is_done():
            assert time.monotonic() < deadline, f"table {self.number}: {[link.status for link in self._links.values()]}"
            woken = None
            with suppress(queue.Empty):
                woken = self._woken.get(timeout=0.05)
            for seat, link in self._links.items():
                if seat == woken or link.deadline <= time.monotonic():
                    self.heard += [item["text"] for told in link.poll() if isinstance(told, Told) for item in told.news]


def hold(hall, tables, seconds, *, acls=True):
    port = quiet_port()
    set_wall_clock(hall, 0)
    (hall / "run.toml").write_text(SCENARIO)
    with closing(Store(hall)) as store:
        own_certificate(store).write(hall)
    everyone = [ConventionTable(hall, number, f"mqtts://{LOOPBACK}:{port}") for number in range(tables)]
    with ExitStack() as stack, ThreadPoolExecutor(tables) as threads:
        for table in everyone:
            table.hub.start()
            stack.callback(table.hub.kill)
            table.provision()
        broker = _start_broker(hall, port, everyone, acls)
        stack.callback(stack.enter_context(broker).kill)
        spy = everyone[0].spy
        overheard = stack.enter_context(closing(Laptop(spy, ["#"]))).heard
        for table in everyone:
            table.join(stack)
        list(threads.map(ConventionTable.wait_until_online, everyone))
        played = list(
            threads.map(partial(ConventionTable.play, start=time.monotonic() + 1, commands=seconds), everyone)
        )
        for table in reversed(everyone):
            table.hub.gm("gm cue alarm")
        wait_for(lambda: topics.cues(spy.table) in dict(overheard[:]), "the spy to hear its own table's cue")
        memory = [_megabytes(table.hub.process) for table in everyone], _megabytes(broker)
    crossed = [topic for topic, _ in overheard if not topic.startswith(f"demigod/{spy.table}/")]
    crossed += [text for table in everyone for text in table.heard if f"table-{table.number}-" not in text]
    return Findings([each for table in played for each in table], crossed, *memory)


def _start_broker(hall, port, tables, acls):
    for name in ("passwords", "acl"):
        (hall / name).write_text("".join(table.exported(name) for table in tables))
    config = CONFIG.format(port=port, bind=LOOPBACK, user="user root")
    (hall / "conf").write_text(config if acls else config.replace("acl_file", "# acl_file"))
    return subprocess.Popen([find_mosquitto(), "-c", "conf"], cwd=hall)


def _megabytes(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


@click.command(context_settings={"show_default": True})
@click.option("--tables", default=25)
@click.option("--seconds", default=60)
def main(tables, seconds):
    with tempfile.TemporaryDirectory() as hall:
        found = hold(Path(hall), tables, seconds)
    cuts = [1000 * cut for cut in statistics.quantiles(found.latencies, n=100)]
    click.echo(f"{tables} tables of {len(SEATS)} props, {len(found.latencies)} commands")
    click.echo(f"Command to the last of its table's props: p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms")
    click.echo(f"Resident memory: {max(found.hub_megabytes):.0f} MB for the largest hub, ", nl=False)
    click.echo(f"{found.broker_megabytes:.0f} MB for Mosquitto")
    click.echo(f"Messages that crossed tables: {len(found.crossed)}")
    sys.exit(bool(found.crossed))


if __name__ == "__main__":
    main()
