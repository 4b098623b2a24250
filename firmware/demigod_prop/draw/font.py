"""Text as pixels. Any character can be drawn: one that the font lacks loses its accent, or becomes a box."""

import unicodedata
from functools import lru_cache
from pathlib import Path

ELLIPSIS = "…"


class Font(dict[str, bytes]):
    def __init__(self, name: str, *, space: bytes, box: bytes) -> None:
        _credit, *lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
        super().__init__({line[0]: bytes.fromhex(line[2:]) for line in lines})
        self[" "] = space
        self._box = box

    def __missing__(self, character: str) -> bytes:
        if character.isspace():
            return self[" "]
        if unicodedata.category(character) in ("Mn", "Cf", "Cc"):
            return b""
        plain = [self[part] for part in unicodedata.normalize("NFKD", character) if part in self]
        return b"".join(plain) or self._box

    def draw(self, text: str) -> bytes:
        return b"".join(map(self.__getitem__, text))


SMALL = Font("small.glyphs", space=bytes(3), box=bytes.fromhex("7e42427e00"))
BANNER = Font("banner.glyphs", space=bytes(10), box=bytes.fromhex("fc3f042004200420fc3f0000"))


@lru_cache(maxsize=256)
def pixels(text: str) -> bytes:
    return SMALL.draw(text)


def fitted(text: str, width: int) -> bytes:
    """At most `width` columns, with an ellipsis if the text is cut."""
    text = text[: max(0, width)]
    if len(drawn := pixels(text)) <= width + 1:  # the last column is only the gap to the next letter
        return drawn[:width]
    return pixels(text[: _fitting(text, width - len(SMALL[ELLIPSIS]))].rstrip() + ELLIPSIS)[:width]


@lru_cache(maxsize=64)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text.splitlines():
        rest = " ".join(paragraph.split())
        while (count := max(1, _fitting(rest, width + 1))) < len(rest):
            space = rest.rfind(" ", 0, count + 1)
            end = space if space > 0 else count
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return tuple(lines)


def _fitting(text: str, width: int) -> int:
    """How many of the first characters fit."""
    for count, character in enumerate(text):
        width -= len(SMALL[character])
        if width < 0:
            return count
    return len(text)
