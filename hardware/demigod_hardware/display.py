"""A display that never makes its caller wait.

A frame is `width * 8` bytes in the SSD1306's order: page after page, a byte a column, bit 0 on top.
"""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from demigod_hardware.board import PAGES, DisplaySpec
from demigod_hardware.controllers import Bus, open_controller

RETRY_SECONDS = 0.5
# A display that lost power for a moment is dark, and neither bus can tell. So one in use is set up again this often.
REFRESH_SECONDS = 30.0


def upside_down(frame: bytes) -> bytes:
    return int(f"{int.from_bytes(frame):0{len(frame) * 8}b}"[::-1], 2).to_bytes(len(frame))


class Display:
    """A display that the profile left out. `Oled` is one that is fitted."""

    width = 128
    fault: str | None = None  # why the last write failed, while it is being retried

    def show(self, frame: bytes) -> None:
        """Returns at once. A frame that is overtaken before the bus is free is dropped."""

    def set_brightness(self, level: float) -> None:
        """0 is the dimmest that is still lit, and 1 the brightest."""

    def sleep(self) -> None:
        """Go dark until `wake`. Frames are kept but not sent."""

    def wake(self) -> None:
        pass

    def flush(self, timeout: float = 5.0) -> bool:
        """Wait for one try at sending what was asked for. True if it arrived."""
        return True

    def close(self) -> None:
        pass


class _Look(NamedTuple):
    frame: bytes
    brightness: int = 200
    awake: bool = True


class Oled(Display):
    def __init__(
        self,
        spec: DisplaySpec,
        bus: Bus,
        *,
        on_sent: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.width = spec.width
        self._flip = spec.flip
        self._bus = bus
        self._controller = open_controller(spec.controller, bus)
        self._on_sent = on_sent
        self._clock = clock
        self._changed = threading.Condition()
        self._wanted = _Look(bytes(self.width * PAGES))
        self._asked = self._tried = 0  # counts of requests
        self._shown: _Look | None = None  # None when the controller's state is unknown
        self._started_at = 0.0
        self._closing = False
        self._writer = threading.Thread(target=self._run, name="display", daemon=True)
        self._writer.start()

    def show(self, frame: bytes) -> None:
        if len(frame) != self.width * PAGES:
            raise ValueError(f"a frame for this display is {self.width * PAGES} bytes, not {len(frame)}")
        with self._changed:
            self._want(self._wanted._replace(frame=bytes(frame)))

    def set_brightness(self, level: float) -> None:
        with self._changed:
            self._want(self._wanted._replace(brightness=max(1, min(255, round(level * 255)))))

    def sleep(self) -> None:
        with self._changed:
            self._want(self._wanted._replace(awake=False))

    def wake(self) -> None:
        with self._changed:
            self._want(self._wanted._replace(awake=True))

    def flush(self, timeout: float = 5.0) -> bool:
        with self._changed:
            asked = self._asked
            return self._changed.wait_for(lambda: self._tried >= asked, timeout) and self.fault is None

    def close(self) -> None:
        """Switch the display off, so that the last frame cannot burn in."""
        with self._changed:
            if self._closing:
                return
            self._want(self._wanted._replace(awake=False))
            self._closing = True
            self._changed.notify_all()
        self._writer.join(5.0)
        self._bus.cleanup()

    def _want(self, look: _Look) -> None:
        if not self._closing and (look != self._wanted or not self._asked):
            self._wanted = look
            self._asked += 1
            self._changed.notify_all()

    def _run(self) -> None:
        closing = False
        while not closing:
            with self._changed:
                retry = RETRY_SECONDS if self.fault else None
                self._changed.wait_for(lambda: self._asked > self._tried or self._closing, retry)
                look, asked, closing = self._wanted, self._asked, self._closing
            self._try(look)
            self._on_sent()
            with self._changed:
                self._tried = asked
                self._changed.notify_all()

    def _try(self, look: _Look) -> None:
        from luma.core.error import Error

        try:
            self._send(look._replace(frame=upside_down(look.frame)) if self._flip else look)
            self.fault = None
        except (OSError, Error) as error:  # luma raises its own errors for commands, and OSError for data
            self._shown = None
            self.fault = str(error) or type(error).__name__

    def _send(self, look: _Look) -> None:
        shown = self._shown
        if not look.awake:
            if shown is None or shown.awake:
                self._controller.set_awake(False)
            self._shown = look
            return
        if shown is None or not shown.awake:
            self._send_everything(look)
        else:
            self._controller.draw(shown.frame, look.frame)
            if look.brightness != shown.brightness:
                self._controller.set_brightness(look.brightness)
            if self._clock() - self._started_at > REFRESH_SECONDS:
                self._send_everything(look)
        self._shown = look

    def _send_everything(self, look: _Look) -> None:
        self._controller.start()
        self._controller.draw(None, look.frame)
        self._controller.set_brightness(look.brightness)
        self._controller.set_awake(True)
        self._started_at = self._clock()
