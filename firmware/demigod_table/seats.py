"""What each seat knows, and what it is told after a command.

A seat's view:

    {"rules": "sr5", "seat": "wren", "kind": "deck",
     "actors": {"wren": {"gm": {...}, "wren": {...}, "lab": {...}}},    # for each icon that the seat plays, its sights
     "pending": {...}}                                                  # while it must roll: see pending.py

`View(rules, actor, view["actors"][actor])` makes that readable. The seat `gm` has the kind `panel` and the one actor
`gm`. A target's view has `name` and `open`, and no actors.

An update has whichever of these apply:

    "view": a merge patch      "news": [{"text", "cue"?}]      "rolls": the seat's own, as `Roll.facts`
    "result": {"action": label, "target"?: name, "success"?: bool, "unfinished"?: true}, for the seat that acted
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from demigod_rules.core.errors import Refusal, unknown
from demigod_rules.core.game import Changes, Game
from demigod_rules.core.icons import Values
from demigod_rules.core.keys import DEVICE, GM, PERSONA
from demigod_rules.core.play import EVERYONE, News, Play
from demigod_table.patch import Document, difference
from demigod_table.tracking import Tracker

_SEATING_KEYS = frozenset(("type", "npc", "run_by"))


class Seats:
    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._tracker = Tracker(game)
        self._frames: dict[str, Document] = {}  # each followed seat's view, but for its actors
        self._sights: dict[str, dict[str, Values]] = {}  # by actor
        self._seat_of: dict[str, str] = {}  # by actor
        self.kinds = self._kinds()

    def view(self, seat: str) -> Document:
        """A seat's whole view. From now on its updates carry patches."""
        if seat != GM and seat not in self.kinds:
            raise Refusal(unknown("seat", seat, self.kinds))
        if seat not in self._frames:
            self._frames[seat] = self._frame(seat)
            for actor in self._actors(seat):
                self._follow(actor, seat)
        actors = sorted(actor for actor, held_by in self._seat_of.items() if held_by == seat)
        return self._frames[seat] | {"actors": {actor: dict(sorted(self._sights[actor].items())) for actor in actors}}

    def refresh(self, changes: Changes) -> defaultdict[str, Document]:
        """Brings the followed views up to date. Returns an update for each seat whose view changed."""
        actors: defaultdict[str, Document] = defaultdict(dict)
        for actor, icon_id in sorted(self._tracker.stale(changes, self._sights)):
            if actor in self._sights and (patch := self._look_again(actor, icon_id)) != {}:
                actors[self._seat_of[actor]].setdefault(actor, {})[icon_id] = patch
        reseated = any(self._unseats(icon_id, after) for icon_id, after in changes.after.items())
        if reseated:
            self._reseat(actors)
        updates: defaultdict[str, Document] = defaultdict(dict)
        waiting = "pending" in (changes.after.get(GM) or ())
        for seat, old in self._frames.items():
            view = {"actors": actors[seat]} if seat in actors else {}
            if reseated or waiting or (seat in changes.after and "open" in old):
                self._frames[seat] = self._frame(seat)
                view |= difference(old, self._frames[seat])
            if view:
                updates[seat]["view"] = view
        return updates

    def tell(self, updates: defaultdict[str, Document], play: Play[Any]) -> None:
        """Adds to the updates what each seat hears of a command."""
        for news in play.record.news:
            for seat in self._audience(news):
                updates[seat].setdefault("news", []).append(_heard(news))
        for roll in play.record.rolls:
            if roll.seat:
                updates[roll.seat].setdefault("rolls", []).append(roll.facts())
        if seat := play.actor.seat:
            result = updates[seat]["result"] = {"action": play.action.label}
            if play.aim_is_known:
                result["target"] = play.target.label
            if play.success is not None:
                result["success"] = play.success
            if play.extras.get("unfinished"):
                result["unfinished"] = True

    def _audience(self, news: News) -> Iterable[str]:
        """The GM's panel sits in plain sight, so it hears only what the whole table does."""
        if news.to == EVERYONE:
            return [seat for seat, kind in self.kinds.items() if kind != "target" or seat in self._frames] + [GM]
        return [news.to] if news.to in self.kinds else []

    def _look_again(self, actor: str, icon_id: str) -> Values | None:
        """The patch for one sight: empty if it is as it was, None if the icon has left the view."""
        sights = self._sights[actor]
        old, new = sights.get(icon_id), self._tracker.sight(actor, icon_id)
        if new is None:
            return None if sights.pop(icon_id, None) else {}
        sights[icon_id] = new
        return difference(old or {}, new)

    def _unseats(self, icon_id: str, after: Values | None) -> bool:
        """Whether a change to an icon alters who plays what, or on which prop."""
        if after is None or not _SEATING_KEYS.isdisjoint(after):
            return True
        kind = self.kinds.get(icon_id, "target")
        return kind != "target" and kind != self._game.rules.prop_for(self._game.icons[icon_id])

    def _reseat(self, actors: defaultdict[str, Document]) -> None:
        self.kinds = self._kinds()
        wanted = {actor: seat for seat in self._frames for actor in self._actors(seat)}
        for actor, seat in list(self._seat_of.items()):
            if wanted.get(actor) != seat:
                del self._seat_of[actor], self._sights[actor]
                actors[seat][actor] = None
        for actor, seat in wanted.items():
            if actor not in self._seat_of:
                actors[seat][actor] = dict(sorted(self._follow(actor, seat).items()))

    def _follow(self, actor: str, seat: str) -> dict[str, Values]:
        looks = ((icon_id, self._tracker.sight(actor, icon_id)) for icon_id in (GM, *self._game.icons))
        self._seat_of[actor] = seat
        self._sights[actor] = {icon_id: values for icon_id, values in looks if values}
        return self._sights[actor]

    def _actors(self, seat: str) -> list[str]:
        if seat == GM:
            return [GM]
        if self.kinds.get(seat, "target") == "target":
            return []
        return [icon.id for icon in self._game.icons.values() if icon.seat == seat]

    def _frame(self, seat: str) -> Document:
        game = self._game
        frame = {
            "rules": game.rules.name,
            "seat": seat,
            "kind": "panel" if seat == GM else self.kinds.get(seat, "none"),
        }
        if frame["kind"] == "target":
            return frame | {"name": game.icons[seat].label, "open": game.icons[seat].open}
        waiting = game.world.pending.get(seat)
        return frame | {"pending": waiting["ask"]} if waiting else frame

    def _kinds(self) -> dict[str, str]:
        game = self._game
        players = {icon.id: game.rules.prop_for(icon) for icon in game.of(PERSONA) if icon.seat == icon.id}
        return players | {device.id: "target" for device in game.of(DEVICE)}


def _heard(news: News) -> Document:
    return {"text": news.text, "cue": news.cue} if news.cue else {"text": news.text}
