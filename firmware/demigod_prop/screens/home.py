"""Home: the icons in view, and the way to everything else."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from demigod_prop.draw import art, lines
from demigod_prop.draw.lines import ROWS, Line
from demigod_prop.screens import facts
from demigod_prop.screens.inbox import Files, Messages
from demigod_prop.screens.offers import Offers
from demigod_prop.screens.screen import ASIDE_WIDTH, FOOT_WIDTH, Choices, Item, Menu, Page
from demigod_prop.screens.system import SoloMenu, System
from demigod_rules.core.actions import FULL_TURN
from demigod_rules.core.offers import offers

if TYPE_CHECKING:
    from demigod_prop.player import Player

PREVIEWED_OFFERS = 3


class Home(Menu):
    """A deck leads with its targets. A commlink leads with messages and its own network."""

    def items(self) -> Iterator[Item]:
        player = self.player
        actions = Item(Offers, "Actions", icon="actions", opens=partial(Offers, player, None))
        messages = Item(Messages, "Messages", icon="messages", opens=partial(Messages, player))
        targets = map(self._target_item, player.seat.targets)
        for group in ([messages, actions], targets) if player.seat.on_commlink else (targets, [actions, messages]):
            yield from group
        yield from self._others()

    def top(self) -> list[Line]:
        seat = self.player.seat
        spent = min(FULL_TURN, seat.view.me.spent)
        left = Line(lines.meter(8, FULL_TURN - spent, FULL_TURN))
        turn = Line(lines.text(f"T{seat.view.world.turn}").pixels, f"turn {seat.view.world.turn}")
        self._gauges = facts.gauges(seat.own_readings, FOOT_WIDTH)
        return facts.heading(seat.view.me.label, lines.joined([self.player.indicators(), turn, left]), seat.own_badges)

    def foot(self, item: Item | None) -> Line:
        return self._gauges

    def aside(self, item: Item | None) -> Sequence[Line]:
        seat = self.player.seat
        icon = seat.view.me if item and item.key is About else seat.view.get(_icon_id(item))
        if icon is None:
            return super().aside(item)
        shown = [lines.header(ASIDE_WIDTH, icon.label, lines.text(icon.type)), *facts.about(seat, icon, ASIDE_WIDTH)]
        for offer in islice(offers(seat.view, icon.id), max(0, min(PREVIEWED_OFFERS, ROWS - len(shown)))):
            shown.append(lines.row(ASIDE_WIDTH, offer.label, facts.pool(offer), art.ICONS["actions"]))
        return shown

    def target(self) -> str | None:
        return _icon_id(self.item)

    def on_key(self, key: str) -> None:
        if key == "back":
            self.to_top()
        else:
            super().on_key(key)

    def _target_item(self, icon_id: str) -> Item:
        sight = self.player.seat.sights[icon_id]
        tail, hold = partial(self._standing, icon_id), partial(self._about, icon_id)
        return Item(icon_id, sight["name"], None, tail, sight["type"], hold, partial(Offers, self.player, icon_id))

    def _about(self, icon_id: str) -> None:
        self.player.open(About(self.player, icon_id))

    def _standing(self, icon_id: str) -> Line:
        """A warning, a small bar for what is wrong with it, and the player's hold on it."""
        seat = self.player.seat
        icon = seat.view[icon_id]
        parts = [Line(art.WARNING, words) for words, warning in seat.badges(icon) if warning][:1]
        for declared, value, top in seat.readings(icon):
            if value != (top if declared.drains else 0):
                parts.append(Line(lines.meter(12, value, top), f"{declared.label} {value} of {top}"))
                break
        return lines.joined([*parts, facts.hold(icon)] if icon.hold else parts)

    def _others(self) -> Iterator[Item]:
        player, seat = self.player, self.player.seat
        if count := len(seat.loot):
            yield Item(Files, "Files", tail=lines.text(str(count)), icon="file", opens=partial(Files, player))
        if len(seat.actors) > 1:
            yield Item(Choices, "Act as", icon="switch", opens=self._other_actors)
        yield Item(About, "Status", icon="status", opens=partial(About, player, seat.actor))
        if solo := player.kit.solo:
            yield Item(SoloMenu, "Time and undo", icon="clock", opens=partial(SoloMenu, player, solo))
        yield Item(System, "System", icon="system", opens=partial(System, player))

    def _other_actors(self) -> Choices:
        player = self.player
        others = [sights[actor] for actor, sights in player.seat.actors.items() if actor != player.seat.actor]
        items = [
            Item(each["id"], each["name"], partial(player.act_as, each["id"]), icon=each["type"]) for each in others
        ]
        return Choices(player, "Act as", items)


def _icon_id(item: Item | None) -> str | None:
    return item.key if item and isinstance(item.key, str) else None


class About(Page):
    """An icon's gauges, conditions and numbers, kept up to date."""

    def __init__(self, player: "Player", icon_id: str) -> None:
        super().__init__(player, (), ())
        self._id = icon_id

    def refresh(self) -> bool:
        player = self.player
        if icon := player.seat.view.get(self._id):
            self.top = [lines.header(player.width, icon.label, lines.text(icon.type))]
            self.body = facts.about(player.seat, icon, player.text_width) or [lines.text("Nothing more is known.")]
        return icon is not None

    def target(self) -> str | None:
        return self._id if self._id != self.player.seat.actor else None
