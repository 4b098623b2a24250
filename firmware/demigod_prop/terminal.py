"""Works a prop on mocks from standard input and output.

A terminal gets the screen as a picture. A pipe gets a line of JSON whenever the screen's words or a pin change.
"""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TextIO, cast

from demigod_hardware.mock import MockRig
from demigod_prop.keypad import HOLD_SECONDS
from demigod_prop.prop import Prop
from demigod_rules.core.errors import Refusal, quoted

HELP = "Type a button ({}) and Enter. Also: hold, press or release BUTTON; turn STEPS; say TEXT; look; quit."
INITIALS = {"u": "up", "d": "down", "s": "select", "b": "back"}
_BLOCKS = " ▀▄█"
_HOME, _CLEAR_LINE, _CLEAR_REST = "\x1b[H", "\x1b[K", "\x1b[J"


class Terminal:
    """Both ends have a thread, so that a pipe that nobody reads cannot stop the prop."""

    def __init__(self, prop: Prop) -> None:
        self._prop, self._rig = prop, cast(MockRig, prop.rig)
        # Files of their own: Python cannot exit while a thread is blocked on sys.stdin or sys.stdout.
        self._output: TextIO = open(1, "w", encoding="utf-8", closefd=False, buffering=1)  # noqa: SIM115
        self._changed = threading.Event()
        self._shown = self._error = ""
        self._open = True
        self._rig.on_change = self._changed.set
        prop.on_text = lambda text: self._changed.set()
        self._changed.set()
        for work in (self._listen, self._report):
            threading.Thread(target=work, daemon=True).start()

    def close(self) -> None:
        self._open = False

    def _listen(self) -> None:
        with suppress(OSError), open(0, encoding="utf-8-sig", errors="replace", closefd=False) as typed:
            for line in typed:
                try:
                    self._obey(line.strip())
                except Refusal as refusal:
                    self._error = str(refusal)
                self._shown = ""  # every line gets an answer
                self._changed.set()

    def _obey(self, line: str) -> None:
        rig = self._rig
        match line.lower().split():
            case [] | ["look"]:
                pass
            case ["quit"]:
                self._prop.quit()
            case ["say", _, *_]:
                self._prop.say(line.split(maxsplit=1)[1])
            case ["turn", steps] if steps.removeprefix("-").isdecimal() and len(steps) < 5:
                rig.turn(int(steps))
            case ["press", name]:
                rig.press(name)
            case ["release", name]:
                rig.release(name)
            case ["hold", name]:
                rig.press(INITIALS.get(name, name))
                time.sleep(2 * HOLD_SECONDS)
                rig.release(INITIALS.get(name, name))
            case [name] | ["tap", name]:
                rig.tap(INITIALS.get(name, name))
            case _:
                raise Refusal(f"{quoted(line)} is not a command. {self._help()}")

    def _report(self) -> None:
        in_terminal = self._output.isatty()
        with suppress(OSError):  # the reader has gone
            while self._changed.wait() and self._open:
                self._changed.clear()
                report = self._picture() if in_terminal else json.dumps(self._state()) + "\n"
                if report != self._shown:
                    self._shown = report
                    self._output.write(report)
                    self._output.flush()

    def _state(self) -> dict[str, Any]:
        rig, error, self._error = self._rig, self._error, ""
        state = {"text": self._prop.text, "light": rig.light(), "bar": sum(rig.bar()), "tone": rig.tone()}
        return state | {"motor": rig.motor(), "lock_open": rig.lock_open()} | ({"error": error} if error else {})

    def _picture(self) -> str:
        state = self._state()
        red, green, blue = (round(255 * level**0.5) for level in state["light"])
        bar = "".join("▮" if lit else "▯" for lit in self._rig.bar())
        words = [
            f"{state['tone']:.0f} Hz" if state["tone"] else "",
            "shaking" * state["motor"],
            "lock open" * state["lock_open"],
        ]
        pins = f"\x1b[38;2;{red};{green};{blue}m●\x1b[0m {bar} {' '.join(words)}"
        rows = [*_blocks(self._rig.pages()), pins, state.get("error") or self._help()]
        return _HOME + "".join(f"{row}{_CLEAR_LINE}\n" for row in rows) + _CLEAR_REST

    def _help(self) -> str:
        return HELP.format(", ".join(self._rig.board.keys))


def _blocks(frame: bytes) -> Iterator[str]:
    """Two rows of pixels to a line of text."""
    width = len(frame) // 8
    for start in range(0, len(frame), width):
        for shift in (0, 2, 4, 6):
            yield "".join(_BLOCKS[column >> shift & 3] for column in frame[start : start + width])
