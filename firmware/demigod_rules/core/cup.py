"""Where a command's dice come from: `rolled=`, a player's answer, or the table."""

from collections.abc import Mapping, Sequence
from random import Random

from demigod_rules.core.dice import Dice, Pool, Throw


class RollNeeded(Exception):
    """The command stops for a player. It is played again from the start, with the same seed, once they answer."""

    def __init__(self, seat: str, index: int, reason: str, dice: Dice, seen: Throw | None) -> None:
        self.seat, self.index, self.reason, self.dice = seat, index, reason, dice
        self.seen = seen  # the table's throw, for the player to keep or to spend luck on


class Cup:
    def __init__(self, rng: Random, answers: Mapping[int, Throw | None] | None = None) -> None:
        """`answers` holds players' rolls by their place in the command; None there lets the table roll.

        With no `answers` at all, nobody is ever asked.
        """
        self.rng = rng
        self.rolled: Sequence[Throw] = ()
        self._answers = answers
        self._count = 0

    def throw(self, dice: Dice, reason: str, seat: str | None, style: str) -> Throw:
        """The next throw. `style` is how this seat wants it made: table, review or real."""
        if isinstance(dice, Pool) and dice.bought:
            return Throw(dice.size // 4)
        index, self._count = self._count, self._count + 1
        if isinstance(dice, Pool) and dice.size == 0:
            return Throw(0)
        if index < len(self.rolled):
            return self.rolled[index]
        if self._answers is None or seat is None or style == "table":
            return dice.throw(self.rng)
        if index in self._answers:
            return self._answers[index] or dice.throw(self.rng)
        raise RollNeeded(seat, index, reason, dice, dice.throw(self.rng) if style == "review" else None)
