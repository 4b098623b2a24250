"""A script: one command a line, with blank lines and # comments between."""

from collections.abc import Iterable, Iterator

from demigod_rules.core.commands import MAX_LINE


def numbered_lines(script: str | Iterable[str]) -> Iterator[tuple[int, str]]:
    """The commands in a text, or in lines as they come."""
    for number, line in enumerate(script.split("\n") if isinstance(script, str) else script, 1):
        if (text := line.strip()) and not text.startswith("#"):
            yield number, line.rstrip("\r\n") if len(line) > MAX_LINE else text  # stripping could hide that it was cut
