"""Wakes whoever is looking at something, from any thread."""

from collections.abc import Callable

Wake = Callable[[], object]


class Watchers:
    """A watcher only sets a flag, so that none can hold up what it watches."""

    def __init__(self) -> None:
        self._wakes: set[Wake] = set()

    def add(self, wake: Wake) -> None:
        self._wakes.add(wake)

    def discard(self, wake: Wake) -> None:
        self._wakes.discard(wake)

    def wake(self) -> None:
        for wake in self._wakes.copy():
            wake()
