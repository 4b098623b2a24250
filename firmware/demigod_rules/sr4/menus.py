"""When a line that the rules allow is worth a place in a menu."""

from collections.abc import Callable
from typing import Any

from demigod_rules.core.views import Intent
from demigod_rules.sr4.node import N
from demigod_rules.sr4.tables import RANK

When = Callable[[Intent[Any]], bool]


def untargeted(intent: Intent[N]) -> bool:
    return intent.aim is None


def foreign(intent: Intent[N]) -> bool:
    """The target is no teammate, nor a teammate's gear."""
    team = intent.view.world.team
    me, target = intent.me, intent.target
    return (me.id not in team and me.master not in team) or team.keys().isdisjoint(
        [target.id, target.master, target.on]
    )


def above(level: str | None, held: str | None) -> bool:
    return RANK[level] > RANK[held]


def damaged(intent: Intent[N]) -> bool:
    return (intent.aim or intent.me).matrix_damage > 0
