"""Pictures that span pages. They are drawn as columns, each a number with a bit for every row."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from demigod_prop.draw.lines import Line


def as_lines(columns: Sequence[int], pages: int) -> tuple[Line, ...]:
    mask = (1 << pages * 8) - 1
    packed = b"".join([(column & mask).to_bytes(pages, "little") for column in columns])
    return tuple(Line(packed[page::pages]) for page in range(pages))


def span(top: int, bottom: int) -> int:
    """The rows from `top` up to, but without, `bottom`."""
    top = max(0, top)
    return (1 << max(0, bottom - top)) - 1 << top


def _about(middle: int, reach: float) -> int:
    rows = round(reach)
    return span(middle - rows, middle + rows) if rows > 0 else 0


def _disc(x: float, middle: int, radius: float) -> int:
    return _about(middle, sqrt(radius**2 - x**2)) if abs(x) < radius else 0


@lru_cache(maxsize=12)
def eye(width: int, pages: int, opened: float, gaze: int = 0, pupil: float = 0.4) -> tuple[Line, ...]:
    """The eye that watches the Matrix. It is `opened` from 0 to 1, and looks `gaze` columns to the right."""
    middle = pages * 4
    half, iris = middle * 2.3, middle * 0.78
    columns = []
    for column in range(width):
        x = column - width / 2 + 0.5
        if abs(x) > half:
            columns.append(_about(middle, 1) if column % 4 < 2 else 0)
            continue
        lid = (middle - 2) * opened * (1 - (x / half) ** 2)
        inside = _iris(x - gaze, middle, iris, pupil) & _about(middle, lid - 2) if abs(x - gaze) < iris else 0
        columns.append(_about(middle, lid + 1.4) & ~_about(middle, lid - 1) | inside)
    return as_lines(columns, pages)


@lru_cache(maxsize=128)
def _iris(x: float, middle: int, radius: float, pupil: float) -> int:
    rings = [_disc(x, middle, radius * share) for share in (1, 0.86, 0.74)]
    slit = _about(middle, radius * 0.7 * (1 - abs(x) / (radius * pupil)))
    return (rings[0] ^ rings[1] ^ rings[2]) & ~slit


@lru_cache(maxsize=2)
def padlock(*, is_open: bool) -> tuple[Line, ...]:
    """40 columns by 5 pages."""
    columns = []
    for column in range(40):
        x = column - 13.5
        body = span(20, 40 - max(0, round(abs(x)) - 10)) if abs(x) < 14 else 0
        keyhole = _disc(x, 27, 3.6) | (span(27, 36) if abs(x) < 2 else 0)
        swung, top = (x - 16, 10) if is_open else (x, 14)
        arch = (_disc(swung, top, 10) ^ _disc(swung, top, 6)) & span(0, top)
        leg = span(top, 14 if is_open and swung > 0 else 19) if 6 < abs(swung) < 10 else 0
        columns.append(body & ~keyhole | arch | leg)
    return as_lines(columns, 5)
