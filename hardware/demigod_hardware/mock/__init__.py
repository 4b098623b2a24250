"""A prop's hardware with no Pi: the same display and part code, on a fake bus and mock pins."""

from demigod_hardware.mock.rig import MockRig

__all__ = ["MockRig"]
