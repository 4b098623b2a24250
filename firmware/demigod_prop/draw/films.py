"""Animations. Each turns the frame that would be shown into the one that is, so the screen under it stays live."""

from collections.abc import Callable
from typing import NamedTuple

from demigod_prop.draw import lines, pictures
from demigod_prop.draw.font import INVERT
from demigod_prop.draw.lines import ROWS

FRAME_SECONDS = 0.125
_STATIC = bytes((byte * 167 + 13) * (byte + 71) >> 3 & byte * 29 & 0xFF for byte in range(256)) * 2


class Film(NamedTuple):
    frames: int
    draw: Callable[[bytes, int, str], bytes]  # from the screen's frame, this frame's number and the cue's banner
    covers: bool = False  # it hides the screen, so the key that ends it does nothing else


def _torn(frame: bytes, number: int, strength: int) -> bytes:
    """Pages slip sideways, and some are streaked with static."""
    width = len(frame) // ROWS
    pages = []
    for page in range(ROWS):
        luck = (page * 37 + number * 101) * 73 % 97
        line = frame[page * width : (page + 1) * width]
        if luck % 3:
            slip = luck % (2 * strength + 1) - strength
            line = line[slip:] + line[:slip]
        if luck % 4 == 0:
            start, length = luck % (width // 2), min(width // 2, strength * 4)
            line = line[:start] + _STATIC[luck : luck + length] + line[start + length :]
        pages.append(line)
    return b"".join(pages)


def _glitch(frame: bytes, number: int, banner: str) -> bytes:
    return _torn(frame, number, 12 - 2 * number)


def _burn_out(frame: bytes, number: int, banner: str) -> bytes:
    """The picture tears, and collapses to a line like a dying tube."""
    width = len(frame) // ROWS
    if number < 6:
        return _torn(frame, number, 6 + 4 * number)
    glow = (b"\x01" * (width >> number - 6)).center(width, b"\0")
    return bytes(width * 4) + glow + bytes(width * 3)


def _scan(frame: bytes, number: int, banner: str) -> bytes:
    """A bright line runs down the screen."""
    width = len(frame) // ROWS
    start = (1 + number * 2) * width
    return frame[:start] + bytes(byte | 0x80 for byte in frame[start : start + width]) + frame[start + width :]


def _converge(frame: bytes, number: int, banner: str) -> bytes:
    """The screen tears, walls close in, and an eye opens, searches, and finds you."""
    width = len(frame) // ROWS
    if number < 4:
        return _torn(frame, number, 8 + 8 * number)
    if number < 12:
        return lines.frame(pictures.closing_in(width, number % 4 / 4), width)
    if number < 20:
        return lines.frame(pictures.eye(width, ROWS, max(0, number - 13) / 6), width)
    if number < 32:
        gaze = (-10, -20, -20, -20, 0, 20, 20, 20, 10, 0, 0, 0)[number - 20]
        return lines.frame(pictures.eye(width, ROWS, 1, gaze, 0.4 if number < 30 else 0.15), width)
    words = lines.banner(width, banner, hazard=True)
    staring = lines.frame([*pictures.eye(width, ROWS - len(words), 1, 0, 0.15), *words], width)
    return staring.translate(INVERT) if number % 8 >= 4 else staring  # once a second


SCAN = Film(3, _scan)
GLITCH = Film(5, _glitch)
BURN_OUT = Film(14, _burn_out, covers=True)
CONVERGE = Film(60, _converge, covers=True)


class Projector:
    """Plays one film at a time."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._film: Film | None = None
        self._banner = ""
        self._started = 0.0
        self.deadline: float | None = None

    def play(self, film: Film, banner: str = "") -> None:
        if self._film is None or film.frames >= self._film.frames:
            self._film, self._banner, self._started = film, banner, self._clock()
            self.deadline = self._started

    def stop(self) -> bool:
        """Whether the screen was hidden until now."""
        film, self._film, self.deadline = self._film, None, None
        return film is not None and film.covers

    def project(self, frame: bytes) -> bytes:
        if self._film is None:
            return frame
        number = int((self._clock() - self._started) / FRAME_SECONDS + 1e-6)
        if number >= self._film.frames:
            self.stop()
            return frame
        self.deadline = self._started + (number + 1) * FRAME_SECONDS
        return self._film.draw(frame, number, self._banner)
