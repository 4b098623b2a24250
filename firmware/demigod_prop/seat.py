"""A seat's view, as the screens want to read it."""

from functools import cached_property
from typing import Any

from demigod_rules import catalog
from demigod_rules.core import display
from demigod_rules.core.icons import Icon, Values
from demigod_rules.core.keys import GM
from demigod_rules.core.rules import Rules
from demigod_rules.core.views import View

_TYPES_IN_ORDER = {name: place for place, name in enumerate(("ic", "host", "file", "device"))}


class Seat:
    """One state of the view. Each part of it is worked out when first asked for."""

    def __init__(self, document: dict[str, Any], actor: str | None = None, rules: Rules[Any] | None = None) -> None:
        self.document = document
        self.id: str = document["seat"]
        self.rules = rules if rules and rules.name == document["rules"] else catalog.load(document["rules"])
        self.actors: dict[str, dict[str, Values]] = document["actors"]
        self.pending: dict[str, Any] | None = document.get("pending")
        self.actor = actor if actor and actor in self.actors else self.id
        self.sights = self.actors[self.actor]
        self.view = self.view_of(self.actor)

    def view_of(self, actor: str) -> View[Any]:
        return View(self.rules, actor, self.actors[actor])

    def name_of(self, icon_id: str) -> str | None:
        sight = self.sights.get(icon_id)
        return "GM" if icon_id == GM else str(sight["name"]) if sight else self.view.world.team.get(icon_id)

    def cue_banner(self, cue: str) -> str:
        return self.rules.cues.get(cue) or display.CUES.get(cue, "")

    def readings(self, icon: Icon) -> list[display.Reading]:
        return list(display.readings(self.rules.gauges, icon))

    def badges(self, icon: Icon) -> list[tuple[str, bool]]:
        return list(display.badges(self.rules.badges, icon))

    @cached_property
    def own_readings(self) -> list[display.Reading]:
        """The actor's gauges and the whole run's, the most important first."""
        readings = self.readings(self.view.me) + self.readings(self.view.world)
        return sorted(readings, key=lambda reading: self.rules.gauges.index(reading.gauge))

    @cached_property
    def own_badges(self) -> list[tuple[str, bool]]:
        return self.badges(self.view.me) + self.badges(self.view.world)

    @cached_property
    def loot(self) -> dict[str, dict[str, str]]:
        """The files that any of the seat's icons has read."""
        return {
            file: held for actor, sights in self.actors.items() for file, held in sights[actor].get("loot", {}).items()
        }

    def targets(self, *, own_first: bool) -> list[str]:
        """Every other icon in view, in an order that play does not disturb: the team and its gear come last."""
        team, last_type = self.view.world.team, len(_TYPES_IN_ORDER)
        groups = dict.fromkeys(team, 1)
        for key in [link.key for link in self.rules.links if link.style == "within"]:
            for icon_id, sight in self.sights.items():
                if isinstance(owner := sight.get(key), str) and owner in team:
                    groups[icon_id] = -1 if own_first and owner == self.actor else 1
        keyed = [
            (groups.get(icon_id, 0), _TYPES_IN_ORDER.get(sight["type"], last_type), sight["name"], icon_id)
            for icon_id, sight in self.sights.items()
            if icon_id != GM and icon_id != self.actor
        ]
        return [key[-1] for key in sorted(keyed)]


def can_be_played(document: dict[str, Any]) -> bool:
    """False for an empty view, and for a target's."""
    return document.get("seat") in document.get("actors", ())
