"""A roll that the table is waiting for: real dice to dial in, or the table's throw to keep or spend luck on."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from demigod_prop.draw import lines
from demigod_prop.draw.lines import NARROW, Line
from demigod_prop.screens import facts
from demigod_prop.screens.screen import Item, Menu, Screen

if TYPE_CHECKING:
    from demigod_prop.player import Player


def roll_screen(player: "Player", ask: dict[str, Any]) -> Screen:
    return Review(player, ask) if "seen" in ask else Dial(player, ask)


class Roll(Screen):
    """It stays until the roll is answered, here or by the GM."""

    passing = True

    def __init__(self, player: "Player", ask: dict[str, Any]) -> None:
        super().__init__(player)
        self.ask = ask
        self.is_pool = ask["unit"] == "hits"

    def refresh(self) -> bool:
        return self.player.seat.pending == self.ask and super().refresh()

    def answer(self, *words: str) -> None:
        self.player.send(" ".join([self.player.seat.id, *words]))

    def spending(self, *result: str) -> Iterator[Item]:
        for spend in self.ask["spend"]:
            name, _, value = spend.partition("=")
            label = facts.capital(name if value == "true" else f"{name}: {value}")
            yield Item(spend, label, partial(self.answer, "roll", *result, spend), icon="other")


class Dial(Roll):
    """It starts with no number, so that a stray press cannot send one."""

    _value: int | None = None

    def draw(self) -> list[Line]:
        width, ask = self.player.width, self.ask
        unit = "HITS" if self.is_pool else "TOTAL"
        number = lines.banner(width, f"{unit} {'?' if self._value is None else self._value}")
        hint = "Roll, then Up or Down" if self._value is None else "Select: send  Back: more"
        return [
            lines.header(width, ask["reason"], lines.text(ask["dice"])),
            *lines.padded(lines.paragraph(ask["working"], width), 3),
            *number,
            lines.centred(lines.text(self._how_to_count()), width),
            lines.centred(lines.text(hint), width),
        ]

    def _how_to_count(self) -> str:
        if not self.is_pool:
            return "before modifiers"
        return "before the limit" if "[" in self.ask["dice"] else ""

    def on_key(self, key: str) -> None:
        if key in ("up", "down"):
            wanted = (self._value or 0) + (1 if key == "up" else -1)
            self._value = max(self.ask["least"], min(self.ask["most"], wanted))
        elif key == "select" and self._value is not None:
            self.answer("roll", str(self._value))
        else:
            self.player.open(MoreAnswers(self.player, self.ask, self._value))


class MoreAnswers(Roll, Menu):
    def __init__(self, player: "Player", ask: dict[str, Any], value: int | None) -> None:
        super().__init__(player, ask)
        self._value = value
        self.title = ask["reason"]

    def items(self) -> Iterator[Item]:
        value = self._value
        if value is None:
            yield Item("dial", "Dial it in", partial(self.player.close, self))
        else:
            score = facts.score(value, is_pool=self.is_pool)
            yield Item("send", score, partial(self.answer, "roll", str(value)))
            if self.is_pool and value:
                yield Item("glitch", f"{score}, glitch", partial(self.answer, "roll", f"{value}g"))
            yield from self.spending(str(value))
            if self.is_pool and self.ask["spend"]:
                for item in self.spending(f"{value}g"):
                    yield item._replace(key=(item.key, "glitch"), label=f"Glitch + {item.label}")
        if self.ask["glitches"] and not (self.is_pool and value):
            yield Item(
                "critical", "Critical glitch" if self.is_pool else "Double ones", partial(self.answer, "roll", "0g")
            )
        yield Item("table", "Let the table roll", partial(self.answer, "roll"))
        yield Item("cancel", "Cancel", partial(self.answer, "cancel"))


class Review(Roll, Menu):
    def top(self) -> list[Line]:
        ask, seen = self.ask, self.ask["seen"]
        score = facts.score(seen["result"], is_pool=self.is_pool) + (" · glitch" if seen["glitch"] else "")
        return [
            lines.header(NARROW, ask["reason"], lines.text(ask["dice"])),
            *facts.thrown(seen["faces"], NARROW, is_pool=self.is_pool),
            lines.centred(lines.text(score), NARROW),
        ]

    def items(self) -> Iterator[Item]:
        yield Item("keep", "Keep it", partial(self.answer, "roll"), icon="on")
        yield from self.spending()
