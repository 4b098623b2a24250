"""What follows from the keys that a scenario or the GM writes, and which of them cannot stand."""

from collections.abc import Iterable, Sequence

from demigod_rules.core.errors import Refusal
from demigod_rules.core.keys import FILE
from demigod_rules.sr4 import network
from demigod_rules.sr4.node import N


def adjust(icon: N, names: Sequence[str]) -> None:
    if "pilot" in names:
        if "system" in names and icon.pilot != icon.system:
            raise Refusal("pilot and system are one rating: give only one")
        icon.system = icon.pilot
    if "ic" in names and icon.type != FILE:
        icon.ic_ratings = dict(icon.ic)
        icon.active_ic = [kind for kind in icon.active_ic if kind in icon.ic]
    if "ic_running" in names:
        icon.active_ic = list(icon.ic_running)
    if "logged_on" in names:
        require_all("logged_on", icon.logged_on, icon.accounts, "accounts")
        for node_id in icon.logged_on:
            icon.put("access", node_id, icon.accounts[node_id])
            icon.inside = node_id
    if "access" in names and icon.inside not in icon.access and not icon.caged:
        icon.reset("inside")
    if "backdoors" in names:
        icon.known_backdoors = dict(icon.backdoors)
    if "full_defense" in names:
        icon.brace()
    if "initiative" in names:
        icon.game.world.include("fighters", icon.id)


def validate(icon: N) -> None:
    if icon.type == FILE:
        if icon.ic:
            require_all("ic", [icon.ic], network.node_of(icon).ic_ratings, f"{icon.on}'s ic")
        return
    require_all("stored", icon.stored, icon.programs, "programs")
    require_all("ic_running", icon.ic_running, icon.ic_ratings, "ic")
    if len(icon.logged_on) > 2 * icon.working_system:
        raise Refusal(f"logged_on: System {icon.working_system} holds {2 * icon.working_system} nodes at once")
    seen = set()
    for link in network.chain(icon):
        if link.id in seen:
            raise Refusal(f"master: {link.id} would be its own master")
        seen.add(link.id)


def require_all(name: str, items: Iterable[str], known: Iterable[str], where: str) -> None:
    if missing := [item for item in items if item not in known]:
        raise Refusal(f"{name}: {missing[0]} is not in {where}")
