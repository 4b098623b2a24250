"""One end of a serial cable: frames in and out, through unplugging and a far end that does not read."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from demigod_link.framing import Deframer, Kind, frame

BAUD = 115_200
BEACON = 0.5  # seconds between a hub's or a target's "I am here"
SILENCE = 1.6  # after which the plug counts as pulled
READ_WAIT = 0.25
WRITE_WAIT = 6.0
MAX_UNSENT = 64

log = logging.getLogger(__name__)


class Port(Protocol):
    """The part of pyserial's `Serial` that a cable uses."""

    @property
    def in_waiting(self) -> int: ...
    def read(self, size: int) -> bytes: ...
    def write(self, data: bytes) -> object: ...
    def cancel_read(self) -> None: ...
    def cancel_write(self) -> None: ...
    def close(self) -> None: ...


def open_port(path: str) -> Port:
    import serial

    port: Port = serial.Serial(path, BAUD, timeout=READ_WAIT, write_timeout=WRITE_WAIT, exclusive=True)
    return port


def proof(password: str, challenge: bytes) -> bytes:
    """Shows that a prop knows its password, without telling it to whatever is on the cable."""
    import hmac

    return hmac.digest(password.encode(), challenge, "sha256").hex().encode()


class Cable:
    """`on_frame` runs for each good frame and `on_beat` every `BEACON` seconds, both on the cable's thread."""

    def __init__(
        self, port: str | Port, on_frame: Callable[[Kind, bytes], object], on_beat: Callable[[], object]
    ) -> None:
        self.trouble: str | None = None  # why the port is not open
        self._source = port
        self._port: Port | None = None
        self._on_frame = on_frame
        self._on_beat = on_beat
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._reader = threading.Thread(target=self._read, name="cable-read", daemon=True)
        self._writer = threading.Thread(target=self._write, name="cable-write", daemon=True)

    def start(self) -> None:
        self._writer.start()
        self._reader.start()

    def send(self, kind: Kind, body: bytes = b"") -> None:
        if self._port and self._unsent.qsize() < MAX_UNSENT:
            self._unsent.put(frame(kind, body))

    def close(self) -> None:
        self._unsent.put(None)
        self._writer.join(READ_WAIT)
        self._closing.set()
        if port := self._port:
            with suppress(OSError, TypeError):  # pyserial raises TypeError on a port that has just been closed
                port.cancel_write()
                port.cancel_read()
        self._reader.join(SILENCE)

    def _read(self) -> None:
        deframer, beat_at = Deframer(), 0.0
        while not self._closing.is_set():
            data = self._read_some()
            try:
                for kind, body in deframer.feed(data):
                    self._on_frame(kind, body)
                if time.monotonic() >= beat_at:
                    beat_at = time.monotonic() + BEACON
                    self._on_beat()
            except Exception:  # the cable must outlive a fault in what it carried
                log.exception("Could not handle a frame from the cable")
        self._drop_port()

    def _read_some(self) -> bytes:
        try:
            if self._port is None:
                self._port = open_port(self._source) if isinstance(self._source, str) else self._source
                self.trouble = None
                return b""
            return self._port.read(self._port.in_waiting or 1)
        except Exception as error:  # an adapter is gone, or not there yet; pyserial lets termios errors through too
            self.trouble = str(getattr(error, "strerror", None) or error)
            self._drop_port()
            self._closing.wait(BEACON)
            return b""

    def _drop_port(self) -> None:
        port, self._port = self._port, None
        if port:
            with suppress(OSError):
                port.close()

    def _write(self) -> None:
        while (data := self._unsent.get()) is not None:
            if port := self._port:
                with suppress(OSError, TypeError, ValueError):  # the reader notices a dead port, and closes it
                    port.write(data)
