"""Sprawlrunners: Savage Worlds hacking on the wireless Matrix, with alarm clocks in place of Overwatch."""
