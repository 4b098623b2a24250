"""Who has found what (SR5-29 to 31)."""

from demigod_rules.core.game import Game
from demigod_rules.core.keys import FILE
from demigod_rules.sr5.icons import Icon
from demigod_rules.sr5.lookout import Lookout
from demigod_rules.sr5.network import holder_of, in_reach, is_nearby, owns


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


def lurkers(viewer: Icon) -> list[Icon]:
    """The silent icons close by that the viewer has not found."""
    silent = [icon for icon in viewer.game.icons.values() if icon.silent and icon is not viewer]
    return [icon for icon in silent if in_reach(viewer, icon) and is_nearby(viewer, icon) and not spots(viewer, icon)]


def _files_on(game: Game[Icon], holders: set[str]) -> list[Icon]:
    return [file for file in game.of(FILE) if file.on in holders]


lookout = Lookout(
    is_obvious,
    _files_on,
    moving=("position", "inside", "offline", "cable", "runs_on"),
    showing=("silent", "wireless", "archived", "deleted", "on", "master", "owner"),
)
