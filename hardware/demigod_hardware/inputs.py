"""Buttons and the knob, as edges and steps. No threads: holds and repeats are the caller's."""

import traceback
from collections.abc import Callable
from typing import Any

from gpiozero import DigitalInputDevice, RotaryEncoder

from demigod_hardware.board import KnobSpec

# An edge counts once it has held this long: longer than a contact's chatter, shorter than any tap.
BOUNCE_SECONDS = 0.008


def open_key(name: str, pin: int, factory: Any, on_key: Callable[[str, bool], None]) -> DigitalInputDevice:
    key = DigitalInputDevice(pin, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=factory)
    key.when_activated = _guarded(on_key, name, True)
    key.when_deactivated = _guarded(on_key, name, False)
    return key


def open_knob(spec: KnobSpec, factory: Any, on_turn: Callable[[int], None]) -> RotaryEncoder:
    """A step needs all four phases in order, so chatter cannot make one."""
    knob = RotaryEncoder(spec.a, spec.b, max_steps=0, pin_factory=factory)
    knob.when_rotated_clockwise = _guarded(on_turn, 1)
    knob.when_rotated_counter_clockwise = _guarded(on_turn, -1)
    return knob


def _guarded(callback: Callable[..., None], *arguments: object) -> Callable[[], None]:
    def call() -> None:
        try:
            callback(*arguments)
        except Exception:  # lgpio has one thread for every input, and an exception would end it
            traceback.print_exc()

    return call
