"""What a display is asked to show.

A frame is `width * 8` bytes in the SSD1306's order: page after page, a byte a column, bit 0 on top.
"""

from collections.abc import Iterator
from typing import NamedTuple

from demigod_hardware.board import PAGES

HEIGHT = PAGES * 8
INVERT = bytes(255 - byte for byte in range(256))
_CHANGED = b"\0" + b"\1" * 255
_GAP = bytes(8)  # a new span costs 7 bytes on I2C, so a shorter run of unchanged columns is cheaper to send again


class Picture(NamedTuple):
    """A controller can invert or lift the frame in its memory by a command of one byte."""

    frame: bytes
    inverted: bool = False
    lift: int = 0  # rows by which it moves up; those that leave at one edge come in at the other

    def flattened(self) -> bytes:
        """The frame that looks the same with no such command."""
        frame = self.frame.translate(INVERT) if self.inverted else self.frame
        if not (lift := self.lift % HEIGHT):
            return frame
        width = len(frame) // PAGES
        twice = [int.from_bytes(frame[column::width] * 2, "little") for column in range(width)]
        columns = b"".join([(column >> lift).to_bytes(2 * PAGES, "little") for column in twice])
        return b"".join([columns[page :: 2 * PAGES] for page in range(PAGES)])

    def flipped(self) -> "Picture":
        return Picture(upside_down(self.frame), self.inverted, -self.lift)


def upside_down(frame: bytes) -> bytes:
    return int(f"{int.from_bytes(frame):0{len(frame) * 8}b}"[::-1], 2).to_bytes(len(frame))


def changed_spans(old: bytes | None, new: bytes) -> Iterator[tuple[int, int, int, bytes]]:
    """(page, first column, column after the last, the page's columns). With no old frame, everything has changed."""
    width = len(new) // PAGES
    for page, start in enumerate(range(0, len(new), width)):
        columns = new[start : start + width]
        if old is None:
            yield page, 0, width, columns
        elif not old.startswith(columns, start):
            difference = int.from_bytes(old[start : start + width]) ^ int.from_bytes(columns)
            changes, end = difference.to_bytes(width).translate(_CHANGED) + _GAP, 0
            while (first := changes.find(1, end)) >= 0:
                end = changes.find(_GAP, first)
                yield page, first, end, columns
