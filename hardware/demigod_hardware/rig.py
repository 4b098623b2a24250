"""The one seam between a prop and its hardware. `PiRig` and `MockRig` are the two sides of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from demigod_hardware.board import Board, DisplaySpec
from demigod_hardware.controllers import Bus
from demigod_hardware.display import Display, Oled

if TYPE_CHECKING:
    from demigod_hardware.parts import Parts


class Rig(ABC):
    """Open the display first and show a frame: only `open_parts` pays for importing gpiozero."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._display: Display | None = None
        self._parts: Parts | None = None
        self._factory: Any = None

    def open_display(self) -> Display:
        if self._display is None:
            spec = self.board.display
            self._display = Oled(spec, self._open_bus(spec), on_sent=self._frame_sent) if spec else Display()
        return self._display

    def open_parts(
        self, on_key: Callable[[str, bool], None], on_turn: Callable[[int], None] = lambda steps: None
    ) -> "Parts":
        """`on_key(name, pressed)` and `on_turn(+1 or -1)` are called on another thread, and should only enqueue."""
        from demigod_hardware.parts import Parts

        self._factory = self._open_pins()
        self._parts = Parts(self.board, self._factory, on_key, on_turn)
        return self._parts

    def cable_port(self) -> str | None:
        """The serial port to open for this board's cable jack."""
        return None

    def close(self) -> None:
        if self._parts:
            self._parts.close()
        if self._factory:
            self._factory.close()
        if self._display:
            self._display.close()
        self._parts = self._factory = self._display = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def _open_bus(self, spec: DisplaySpec) -> Bus: ...

    @abstractmethod
    def _open_pins(self) -> Any:
        """A gpiozero pin factory for this rig alone."""

    def _frame_sent(self) -> None:
        return
