"""Tells systemd that a service is ready, and that its main loop still turns. Outside systemd it does nothing."""

import os
import time
from collections.abc import Callable, Mapping


class Watchdog:
    def __init__(self, environ: Mapping[str, str] = os.environ, clock: Callable[[], float] = time.monotonic) -> None:
        address = environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._clock = clock
        self._next_beat = 0.0
        microseconds = environ.get("WATCHDOG_USEC", "")
        is_ours = environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        # The longest that the main loop may sleep between calls of `beat`; None if nobody is watching.
        self.interval: float | None = None
        if address and is_ours and microseconds.isdecimal() and int(microseconds):
            self.interval = int(microseconds) / 3_000_000

    def ready(self, status: str = "") -> None:
        self._send("READY=1")
        if status:
            self.status(status)

    def status(self, text: str) -> None:
        """One line for `systemctl status`."""
        self._send(f"STATUS={' '.join(text.split())}")

    def beat(self) -> None:
        """Call this on every turn of the main loop. It sends only as often as is needed."""
        if self.interval and self._clock() >= self._next_beat:
            self._next_beat = self._clock() + self.interval / 2
            self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        import socket

        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.settimeout(1.0)
            try:
                channel.sendto(message.encode(), self._address)
            except OSError:
                return  # systemd acts on silence; the game need not stop for it
