"""A real Raspberry Pi: lgpio for the pins, luma for the display's bus."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from demigod_hardware.board import Board, DisplaySpec
from demigod_hardware.controllers import Bus
from demigod_hardware.rig import Rig
from demigod_rules.core.errors import Refusal

if TYPE_CHECKING:
    from demigod_hardware.parts import Parts

I2C_PORT = 1
RESET_SECONDS = 0.01
_ADVICE = "On a Pi, run `sudo demigod install prop` and reboot. On any other computer, use --mock."


class PiRig(Rig):
    def __init__(self, board: Board, *, root: Path = Path("/")) -> None:
        super().__init__(board)
        self._root = root

    def open_parts(
        self, on_key: Callable[[str, bool], None], on_turn: Callable[[int], None] = lambda steps: None
    ) -> "Parts":
        lgpio = _import_lgpio()
        from gpiozero import GPIOZeroError

        try:
            return super().open_parts(on_key, on_turn)
        except (lgpio.error, GPIOZeroError) as error:
            raise _pins_refused(error) from None

    def cable_port(self) -> str | None:
        model = self._root / "proc/device-tree/model"
        if self.board.cable == "/dev/serial0" and model.exists() and b"Raspberry Pi 5" in model.read_bytes():
            return "/dev/ttyAMA0"  # serial0 may be its debug socket
        return self.board.cable

    def _open_bus(self, spec: DisplaySpec) -> Bus:
        from luma.core.error import Error
        from luma.core.interface.serial import i2c

        try:
            bus: Bus = i2c(port=I2C_PORT, address=spec.address) if spec.bus == "i2c" else self._open_spi(spec)
        except (Error, OSError, ImportError) as error:
            raise Refusal(f"no display hardware: cannot open {spec.bus.upper()} ({error}). {_ADVICE}") from None
        return bus

    def _open_spi(self, spec: DisplaySpec) -> Any:
        from luma.core.interface.serial import spi

        lgpio = _import_lgpio()
        try:
            lines = _ControlLines(lgpio, self._header_chip())
            bus = spi(
                gpio=lines,
                device=spec.chip_select,
                gpio_DC=spec.dc,
                gpio_RST=spec.reset,
                reset_hold_time=RESET_SECONDS,
                reset_release_time=RESET_SECONDS,
            )
        except lgpio.error as error:
            raise _pins_refused(error) from None
        return _SpiBus(bus, lines)

    def _open_pins(self) -> Any:
        from gpiozero.pins.lgpio import LGPIOFactory  # by name: left alone, gpiozero falls back to worse ones

        return LGPIOFactory(chip=self._header_chip())

    def _header_chip(self) -> int:
        """The header's gpiochip, found by label because its number on a Pi 5 depends on the kernel."""
        lgpio = _import_lgpio()
        names = (path.name.removeprefix("gpiochip") for path in (self._root / "dev").glob("gpiochip*"))
        for number in sorted(int(name) for name in names if name.isdigit()):
            try:
                handle = lgpio.gpiochip_open(number)
            except lgpio.error:
                continue
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label.startswith("pinctrl-"):
                return number
        raise Refusal(f"no GPIO hardware: found no Raspberry Pi header that this user may open. {_ADVICE}")


def _pins_refused(error: Exception) -> Refusal:
    return Refusal(
        f"cannot use the GPIO pins ({error}). If a prop is already running, `sudo systemctl stop demigod-prop`; "
        "otherwise look in config.txt for SPI, 1-Wire or an overlay that holds one of the profile's pins."
    )


def _import_lgpio() -> Any:
    try:
        import lgpio
    except ImportError:
        raise Refusal(
            "no GPIO hardware: lgpio is not installed. On a Pi, install python3-lgpio with apt and make the virtual "
            "environment with --system-site-packages. On any other computer, use --mock."
        ) from None
    except OSError as error:
        raise Refusal(f"lgpio needs a working folder that it can write to ({error}); cd to one") from None
    return lgpio


class _ControlLines:
    """The little of RPi.GPIO that luma's `spi` needs. It is on lgpio, so the first frame does not wait for gpiozero."""

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, lgpio: Any, chip: int) -> None:
        self._lgpio = lgpio
        self._handle = lgpio.gpiochip_open(chip)

    def setup(self, pin: int, direction: str) -> None:
        self._lgpio.gpio_claim_output(self._handle, pin)

    def output(self, pin: int, level: int) -> None:
        self._lgpio.gpio_write(self._handle, pin, level)

    def close(self) -> None:
        self._lgpio.gpiochip_close(self._handle)


class _SpiBus:
    """luma's `spi`, which does not free lines that it was given."""

    def __init__(self, bus: Any, lines: _ControlLines) -> None:
        self.command, self.data = bus.command, bus.data
        self._bus, self._lines = bus, lines

    def cleanup(self) -> None:
        self._bus.cleanup()
        self._lines.close()
