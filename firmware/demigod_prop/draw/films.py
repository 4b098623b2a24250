"""Animations. Each turns the frame that would be shown into the one that is, so the screen under it stays live.

Shakes and flashes leave the frame as it is, and cost the bus one command.
"""

from collections.abc import Callable
from typing import NamedTuple

from demigod_hardware.picture import Picture
from demigod_prop.draw import lines, pictures
from demigod_prop.draw.lines import ROWS

_STATIC = bytes((byte * 167 + 13) * (byte + 71) >> 3 & byte * 29 & 0xFF for byte in range(256)) * 2
_BOUNCE = (5, -3, 2, -1)
_LURCH = (9, -6, 21, -3, 4, -2)
_RUMBLE = (2, -2, 1, -1)
_GAZE = (-20, -20, -20, -20, 0, 20, 20, 20, 20, 0, 0, 0)


class Scene(NamedTuple):
    frame: bytes  # the screen as it is now
    before: bytes  # and as it was when the cue came
    banner: str

    @property
    def width(self) -> int:
        return len(self.frame) // ROWS


class Film(NamedTuple):
    frames: int
    draw: Callable[[Scene, int], Picture]  # given the frame's number
    frame_seconds: float = 0.125
    covers: bool = False  # it hides the screen, so the key that ends it does nothing else


def _torn(frame: bytes, count: int, strength: int) -> bytes:
    """This many pages have slipped sideways, and every other one is streaked with static."""
    width, torn = len(frame) // ROWS, bytearray(frame)
    for number in range(count):
        start, luck = (3 + number * 5) % ROWS * width, (number * 37 + 11) * 73 % 97
        slip = (strength // 2 + luck % strength) * (-1) ** number
        line = frame[start : start + width]
        torn[start : start + width] = line[slip:] + line[:slip]
        if number % 2 == 0:
            start += luck % (width // 2)
            torn[start : start + 40] = _STATIC[luck : luck + 40]
    return bytes(torn)


def _stamp(scene: Scene, number: int) -> Picture:
    """The card lands with a bounce."""
    return Picture(scene.frame, lift=_BOUNCE[number])


def _scan(scene: Scene, number: int) -> Picture:
    """A bright line runs down the old screen, and leaves the new one behind it."""
    done = (number + 1) * 2 * scene.width
    return Picture(scene.frame[:done] + b"\x03" * scene.width + scene.before[done + scene.width :])


def _glitch(scene: Scene, number: int) -> Picture:
    """The screen lurches and tears, and mends a page at a time."""
    return Picture(_torn(scene.frame, 6 - number, 10), lift=_LURCH[number])


def _burn_out(scene: Scene, number: int) -> Picture:
    """The picture tears, and collapses to a line like a dying tube."""
    if number < 6:
        return Picture(_torn(scene.before, 3 + number, 24), lift=_LURCH[-1 - number])
    glow = (b"\x01" * (scene.width >> number - 6)).center(scene.width, b"\0")
    return Picture(bytes(scene.width * 4) + glow + bytes(scene.width * 3))


def _converge(scene: Scene, number: int) -> Picture:
    """The screen tears, and lids shut over it. They open on an eye that searches, finds you, and shakes the prop."""
    width = scene.width
    if number < 8:
        return Picture(_torn(scene.before, 1 + number // 2, 24), lift=_LURCH[-1 - number % 6])
    if number < 11:
        shut = (number - 7) * width
        inside = _torn(scene.before, 4, 24)[shut:-shut]
        return Picture((b"\xc0" * width + inside + b"\x03" * width).center(width * ROWS, b"\0"))
    if number < 20:
        return Picture(lines.frame(pictures.eye(width, ROWS, max(0, number - 15) / 4), width))
    if number < 32:
        eye = pictures.eye(width, ROWS, 1, _GAZE[number - 20], 0.4 if number < 30 else 0.15)
        return Picture(lines.frame(eye, width))
    words = lines.banner(width, scene.banner, hazard=True)
    staring = lines.frame([*pictures.eye(width, ROWS - len(words), 1, 0, 0.15), *words], width)
    return Picture(staring, inverted=number % 8 >= 4, lift=_RUMBLE[number % 4])  # a flash a second


STAMP = Film(len(_BOUNCE), _stamp, 0.06)
SCAN = Film(3, _scan, 0.08)
GLITCH = Film(len(_LURCH), _glitch)
BURN_OUT = Film(14, _burn_out, covers=True)
CONVERGE = Film(60, _converge, covers=True)


class Projector:
    """Plays one film at a time."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._film: Film | None = None
        self._banner = ""
        self._last = self._before = b""
        self._started = 0.0
        self.deadline: float | None = None

    def play(self, film: Film, banner: str = "") -> None:
        if self._film is None or film.frames >= self._film.frames:
            self._film, self._banner, self._started = film, banner, self._clock()
            self._before, self.deadline = self._last, self._started

    def stop(self) -> bool:
        """Whether the screen was hidden until now."""
        film, self._film, self.deadline = self._film, None, None
        return film is not None and film.covers

    def project(self, frame: bytes) -> Picture:
        film, self._last = self._film, frame
        if film is None:
            return Picture(frame)
        number = int((self._clock() - self._started) / film.frame_seconds + 1e-6)
        if number >= film.frames:
            self.stop()
            return Picture(frame)
        self.deadline = self._started + (number + 1) * film.frame_seconds
        return film.draw(Scene(frame, self._before, self._banner), number)
