"""Who has found what (SR5-29 to 31). After a command, only the icons that it changed are looked at again."""

from collections.abc import Iterable

from demigod_rules.core.game import Game
from demigod_rules.core.keys import FILE, HOST, PERSONA
from demigod_rules.sr5.icons import Icon
from demigod_rules.sr5.network import holder_of, in_reach, is_nearby, owns

_PLACE = ("position", "inside", "offline", "cable", "runs_on")
_VISIBILITY = ("silent", "wireless", "archived", "deleted", "on", "master", "owner")


def spots(viewer: Icon, icon: Icon) -> bool:
    return icon.id in viewer.spotted or owns(viewer, icon)


def is_obvious(viewer: Icon, icon: Icon) -> bool:
    """Spotted with no test."""
    if viewer.offline or icon is viewer or holder_of(icon).offline:
        return False
    if icon.id in viewer.marks or viewer.cable == icon.id:
        return True
    if not icon.silent and in_reach(viewer, icon) and is_nearby(viewer, icon):
        return True
    return owns(viewer, icon)


def look(viewer: Icon, icons: Iterable[Icon]) -> None:
    known = set(viewer.spotted)
    if new := [icon.id for icon in icons if icon.id not in known and is_obvious(viewer, icon)]:
        viewer.spotted = [*viewer.spotted, *new]


def look_around(viewer: Icon) -> None:
    game = viewer.game
    if not viewer.offline:
        look(viewer, game.icons.values() if viewer.type == PERSONA else game.of(PERSONA))


def lose(viewer: Icon, icon: Icon) -> None:
    """An icon in plain sight is found again at once."""
    if not is_obvious(viewer, icon):
        viewer.exclude("spotted", icon.id)


def lurkers(viewer: Icon) -> list[Icon]:
    """The silent icons close by that the viewer has not found."""
    silent = [icon for icon in viewer.game.icons.values() if icon.silent and icon is not viewer]
    return [icon for icon in silent if in_reach(viewer, icon) and is_nearby(viewer, icon) and not spots(viewer, icon)]


def update(game: Game[Icon]) -> None:
    if not (shown := list(game.changed(*_PLACE, *_VISIBILITY))):
        return
    for viewer in game.changed(*_PLACE):
        if viewer.type in (PERSONA, HOST):
            look_around(viewer)
    holders = {icon.id for icon in shown}
    shown += [file for file in game.of(FILE) if file.on in holders]
    for viewer in game.of(PERSONA, HOST):
        for icon in shown:
            if icon.id not in viewer.spotted and is_obvious(viewer, icon):
                viewer.include("spotted", icon.id)
