"""What can be done to a target, and an action's options, odds and working."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from demigod_prop.draft import Draft
from demigod_prop.draw import lines
from demigod_prop.draw.lines import NARROW, NOTHING, Line
from demigod_prop.screens import facts
from demigod_prop.screens.pickers import DraftMenu, ask_then_send, picker, spelled_option, title_of
from demigod_prop.screens.screen import ASIDE_WIDTH, FOOT_WIDTH, LINE_WIDTH, Item, Menu
from demigod_rules.core.offers import Offer, offers

if TYPE_CHECKING:
    from demigod_prop.player import Player


class Offers(Menu):
    """With no target, the actions that need none."""

    title = "Actions"

    def __init__(self, player: "Player", target: str | None) -> None:
        super().__init__(player)
        self._target = target
        self._offers: dict[object, Offer] = {}

    def refresh(self) -> bool:
        self._offers = {}
        return super().refresh() and (self._target is None or self._target in self.player.seat.sights)

    def target(self) -> str | None:
        return self._target

    def items(self) -> Iterator[Item]:
        for offer in offers(self.player.seat.view, self._target):
            key = offer.action.name, offer.label
            self._offers[key] = offer
            select = partial(ask_then_send, self.player, Draft(offer))
            yield Item(key, offer.label, select, partial(_tail, offer), hold=partial(self._details, offer))

    def top(self) -> list[Line]:
        seat = self.player.seat
        if (icon := seat.view.get(self._target)) is None:
            return super().top()
        tail = lines.joined([self.player.indicators(), facts.hold(icon)])
        return facts.heading(icon.label, tail, seat.badges(icon), seat.readings(icon))

    def foot(self, item: Item | None) -> Line:
        return facts.chance(self._offers[item.key], FOOT_WIDTH, "hold: more") if item else NOTHING

    def aside(self, item: Item | None) -> Sequence[Line]:
        return _explained(self._offers[item.key]) if item else ()

    def _details(self, offer: Offer) -> None:
        self.player.open(Details(self.player, Draft(offer)))


class Details(DraftMenu):
    """One action in full: its options to set, where its dice come from, and its help."""

    def items(self) -> Iterator[Item]:
        draft = self.draft
        yield Item("go", "Go", partial(ask_then_send, self.player, draft), facts.pool(draft.offer), "actions")
        for name in draft.offer.action.options:
            if any(draft.choose(name, text) for text in draft.candidates(name)):
                value = lines.row(LINE_WIDTH // 2, spelled_option(self.player.seat, draft, name))
                tail = Line(value.pixels.rstrip(b"\0") + b"\0", value.words)
                pick, explain = partial(self._pick, name), partial(self.explain, name)
                yield Item(("option", name), title_of(name), pick, tail, "option", explain)
        for number, (label, value_text) in enumerate(facts.working(draft.offer, LINE_WIDTH)):
            yield Item(number, label, tail=lines.text(value_text))

    def top(self) -> list[Line]:
        return [lines.header(NARROW, self.draft.offer.label, self.player.indicators())]

    def foot(self, item: Item | None) -> Line:
        return facts.chance(self.draft.offer, FOOT_WIDTH, "hold: help" if item and item.hold else "")

    def aside(self, item: Item | None) -> Sequence[Line]:
        if item and isinstance(item.key, tuple):
            return self.option_help(item.key[1])
        if item and item.key == "go":
            return _explained(self.draft.offer)
        return lines.paragraph(self.draft.offer.action.help.replace("`", ""), ASIDE_WIDTH)

    def _pick(self, name: str) -> None:
        self.player.open(picker(self.player, self.draft, name, self._picked))

    def _picked(self, draft: Draft) -> None:
        self.draft = draft
        self.player.return_to(self)


def _tail(offer: Offer) -> Line:
    """An ellipsis says that a question comes before the roll."""
    return lines.joined([facts.pool(offer), Line(lines.text("…").pixels)]) if offer.ask else facts.pool(offer)


def _explained(offer: Offer) -> list[Line]:
    rows = [lines.row(ASIDE_WIDTH, label, lines.text(value)) for label, value in facts.working(offer, ASIDE_WIDTH)]
    return [lines.header(ASIDE_WIDTH, offer.label), *rows]
