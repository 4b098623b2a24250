"""Every wire of a board, for the diagrams, the pin tables and the self-test."""

from typing import NamedTuple

from demigod_hardware.board import Board, DisplaySpec, LockSpec
from demigod_hardware.header import HEADER, HEADER_PORTS, header_pin


class Wire(NamedTuple):
    terminal: str  # on the part
    to: int | str  # a GPIO number, or 3V3, 5V or GND
    via: str = ""  # what goes in between

    @property
    def pin_name(self) -> str:
        return f"GPIO{self.to}" if isinstance(self.to, int) else self.to


class Wiring(NamedTuple):
    title: str
    wires: list[Wire]
    hint: str
    has_driver: bool = False  # whether a transistor switches it


def wiring(board: Board) -> dict[str, Wiring]:
    """By part: display, buttons, knob, light, bar, buzzer, motor, lock, release, cable. Only those fitted."""
    parts: dict[str, Wiring] = {}
    if board.display:
        parts["display"] = _display(board.display)
    if board.buttons:
        wires = [*(Wire(name, gpio) for name, gpio in board.buttons.items()), Wire("other legs", "GND")]
        parts["buttons"] = Wiring("Buttons", wires, "On a four-legged switch, use two legs that are diagonal.")
    if board.knob:
        wires = [Wire("A", board.knob.a), Wire("B", board.knob.b), Wire("C (middle)", "GND")]
        parts["knob"] = Wiring("Knob", wires, "If it runs backwards, swap a and b in the profile.")
    if light := board.light:
        wires = [Wire(colour, getattr(light, colour), "330 Ω") for colour in ("red", "green", "blue")]
        wires.append(Wire("longest leg", "3V3" if light.common_anode else "GND"))
        kind = "anode" if light.common_anode else "cathode"
        parts["light"] = Wiring(f"RGB LED, common {kind}", wires, "If it stays dark, it may be the other kind.")
    if board.bar:
        wires = [Wire(f"anode {number}", gpio, "470 Ω") for number, gpio in enumerate(board.bar, 1)]
        parts["bar"] = Wiring("LED bar", [*wires, Wire("cathodes", "GND")], "If all stay dark, turn the bar round.")
    if board.buzzer:
        hint = 'A buzzer that only clicks is passive: set kind = "passive".'
        parts["buzzer"] = _driven(f"Buzzer, {board.buzzer.kind}", board.buzzer.pin, hint)
    if board.motor is not None:
        parts["motor"] = _driven("Vibration motor", board.motor, "The diode's stripe goes to +.")
    if board.lock:
        parts["lock"] = _lock(board.lock)
        if board.lock.release is not None:
            wires = [Wire("release", board.lock.release), Wire("other leg", "GND")]
            parts["release"] = Wiring("Release button", wires, "The lock is open while it is held.")
    if board.cable in HEADER_PORTS:
        parts["cable"] = _jack(board.role)
    return parts


def what_to_check(board: Board, part: str, terminal: str | None = None) -> str:
    """A part's wires in words, or only one terminal's and the ground's, as in ("buttons", "up")."""
    found = wiring(board).get(part)
    if found is None:
        return f"The profile {board.name} has no wires for a {part}."
    wires = [wire for wire in found.wires if terminal in (None, wire.terminal) or wire.to == "GND"]
    return f"Check {'; '.join(map(_in_words, wires))}. {found.hint}"


def header_pins(wire: Wire) -> list[int]:
    """The header pins that would do: one for a GPIO, several for power and ground."""
    if isinstance(wire.to, int):
        return [header_pin(wire.to)]
    return [number for number, name in enumerate(HEADER, 1) if name == wire.to]


def _in_words(wire: Wire) -> str:
    via = f" through {wire.via}" if wire.via else ""
    return f"{wire.terminal}{via} to {wire.pin_name} (header pin {header_pins(wire)[0]})"


def _display(spec: DisplaySpec) -> Wiring:
    wires = [Wire("VCC", "3V3"), Wire("GND", "GND")]
    hint = "Makers swap VCC and GND, so read the labels. A picture 2 pixels off means the wrong controller."
    if spec.bus == "i2c":
        wires += [Wire("SDA", 2), Wire("SCL", 3)]
        hint += f" `i2cdetect -y 1` should show {spec.address:x}."
    else:
        wires += [Wire("DIN (MOSI)", 10), Wire("CLK", 11), Wire("CS", 8 - spec.chip_select)]
        wires += [Wire("DC", spec.dc), Wire("RES", spec.reset)]
    return Wiring(f"OLED, {spec.controller.upper()} on {spec.bus.upper()}", wires, hint)


def _driven(title: str, gpio: int, hint: str) -> Wiring:
    wires = [Wire("transistor base", gpio, "1 kΩ"), Wire("+", "3V3"), Wire("transistor emitter", "GND")]
    return Wiring(title, wires, f"Its - goes to the transistor's collector. {hint}", has_driver=True)


def _lock(spec: LockSpec) -> Wiring:
    if spec.kind == "servo":
        wires = [Wire("signal (orange)", spec.pin, "1 kΩ"), Wire("+ (red)", "5V"), Wire("- (brown)", "GND")]
        return Wiring("Servo", wires, "If the Pi restarts when it moves, give it a 5 V supply of its own.")
    wires = [Wire("IN", spec.pin), Wire("VCC", "3V3"), Wire("GND", "GND")]
    return Wiring("Relay module, 3.3 V", wires, "If it works backwards, change active_low.")


def _jack(role: str) -> Wiring:
    """The deck's jack mirrors every other, so that a straight cable joins TX to RX."""
    tip, ring = (14, 15) if role == "deck" else (15, 14)
    wires = [Wire("tip", tip, "1 kΩ"), Wire("ring 1", ring, "1 kΩ"), Wire("sleeve", "GND")]
    return Wiring("Cable jack, 3.5 mm", wires, "Leave ring 2 unused, and never put power on the jack.")
