"""The 40-pin header: where each GPIO is, and which ones a profile may use."""

from demigod_hardware.board import Board
from demigod_rules.core.errors import Refusal

# What is on header pins 1 to 40, a row of two at a time. A number is a GPIO.
# fmt: off
HEADER: tuple[int | str, ...] = (
    "3V3", "5V",    2, "5V",    3, "GND",    4, 14,      "GND", 15,
    17, 18,         27, "GND",  22, 23,      "3V3", 24,  10, "GND",
    9, 25,          11, 8,      "GND", 7,    0, 1,       5, "GND",
    6, 12,          13, "GND",  19, 16,      26, 20,     "GND", 21,
)
# fmt: on
SPI_PINS = range(7, 12)
HEADER_PORTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")  # names for the UART on GPIO14 and 15
LAST_PULLED_UP = 8  # at power-on GPIO0-8 are pulled up, and the rest down


def header_pin(gpio: int) -> int:
    return HEADER.index(gpio) + 1


def reserved(board: Board) -> dict[int, str]:
    pins = dict.fromkeys((0, 1), "a HAT's ID chip")
    pins |= dict.fromkeys((2, 3), "I2C")
    pins |= dict.fromkeys((14, 15), "the serial port")
    if board.display and board.display.bus == "spi":
        pins |= dict.fromkeys(SPI_PINS, "SPI")
    return pins


def check_pins(board: Board) -> None:
    taken = reserved(board)
    owners: dict[int, str] = {}
    for key, gpio in board.pins():
        if gpio in taken:
            raise Refusal(f"{key}: GPIO{gpio} is reserved for {taken[gpio]}; {_free(board)}")
        if gpio in owners:
            raise Refusal(f"{key}: GPIO{gpio} is already used by {owners[gpio]}; {_free(board)}")
        owners[gpio] = key
    _check_power_on(board)


def _free(board: Board) -> str:
    used = {*reserved(board), *(gpio for _, gpio in board.pins())}
    free = sorted(gpio for gpio in HEADER if isinstance(gpio, int) and gpio not in used)
    return f"free pins: {', '.join(map(str, free))}" if free else "no pin is free, so leave a part out"


def _check_power_on(board: Board) -> None:
    """A part that sounds or moves must be off while the Pi boots."""
    driven = [("buzzer.pin", board.buzzer.pin, False)] if board.buzzer else []
    if board.motor is not None:
        driven.append(("motor.pin", board.motor, False))
    if board.lock and board.lock.kind == "relay":
        driven.append(("lock.pin", board.lock.pin, board.lock.active_low))
    for key, gpio, active_low in driven:
        if (gpio <= LAST_PULLED_UP) != active_low:
            level, choice = ("low", "4 to 8") if active_low else ("high", "9 to 27")
            raise Refusal(f"{key}: GPIO{gpio} is {level} while the Pi boots, which turns this part on; use {choice}")
