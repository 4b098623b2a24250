"""Importing a large Chummer save, beside parsing the same bytes with defusedxml alone. Times are CPU."""

import time
from collections.abc import Iterator

from defusedxml.ElementTree import fromstring

from benchmarks.measure import Row, at_most, median_seconds
from demigod_hub.importers.chummer import read_character

MEGABYTE = 1_000_000
ATTRIBUTES = "<attributes><attribute><name>LOG</name><totalvalue>6</totalvalue></attribute></attributes>"
DECK = "<gear><name>Deck</name><category>Cyberdecks</category><devicerating>3</devicerating></gear>"
FIELDS = "".join(f"\n      <field{number}>False</field{number}>" for number in range(45))  # as many as real gear has
GEAR = f"\n    <gear><name>Rope</name><category>Survival Gear</category>{FIELDS}<children /></gear>"


def save(size: int, *, portraits: bool = False) -> bytes:
    gear = GEAR * ((size // 30 if portraits else size) // len(GEAR))
    mugshots = f"<mugshots><mugshot>{'QUJD' * ((size - len(gear)) // 4)}</mugshot></mugshots>"
    return f"<character>{ATTRIBUTES}<newskills />{mugshots}<gears>{DECK}{gear}</gears></character>".encode()


def seconds(data: bytes) -> float:
    return median_seconds(lambda: read_character(data), 3, time.process_time)


def rows() -> Iterator[Row]:
    portraits = seconds(save(10 * MEGABYTE, portraits=True))
    yield at_most("Import a 10 MB save, mostly portraits", portraits, 0.5, " s")

    large = save(10 * MEGABYTE)
    ours, parsing = seconds(large), median_seconds(lambda: fromstring(large), 3, time.process_time)
    detail = f"{ours:.2f} s; defusedxml's parse alone {parsing:.2f} s"
    yield at_most("Import a 10 MB save, all gear, beside a bare safe parse", ours / parsing, 2, "x", detail)

    small = seconds(save(MEGABYTE))
    yield at_most("Import time for ten times the gear", ours / small, 15, "x", f"1 MB takes {small:.3f} s")
