"""A script: one command a line, with blank lines and # comments between."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from demigod_table.scenario import read_text


def command_lines(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if (text := line.strip()) and not text.startswith("#"):
            yield text


def read_script(path: Path) -> Iterator[str]:
    return command_lines(read_text(path).split("\n"))
