"""What follows from the keys that a scenario or the GM writes, and what they may not say."""

from collections.abc import Sequence

from demigod_rules.core.errors import Refusal
from demigod_rules.core.game import Game
from demigod_rules.core.keys import DEVICE, HOST, PERSONA
from demigod_rules.sr5 import deck, hosts
from demigod_rules.sr5.data import ATTACK, DECK, SLEAZE
from demigod_rules.sr5_house import access
from demigod_rules.sr5_house.icons import CLOUD, DAMAGING_IC, IC_KINDS, PATROL, Icon
from demigod_rules.sr5_house.network import controller, family, holder_of


def prepare(icon: Icon) -> None:
    if icon.type == HOST:
        icon.running = list(dict.fromkeys([PATROL, *icon.running]))
    elif icon.type == PERSONA and not icon.has("edge_left"):
        icon.edge_left = icon.edge


def adjust(icon: Icon, names: Sequence[str]) -> None:
    if icon.type == HOST:
        hosts.follow_running(icon, IC_KINDS)
    elif icon.type == PERSONA:
        deck.follow_keys(icon, names)
    deck.follow_damage(icon, names)
    if "access" in names:
        access.follow_written(icon)
    if "penalty" in names:
        icon.fresh_penalty = icon.penalty
    if "master" in names:
        icon.reset("lent_by")
    if "cell" in names:
        _change_cell(icon)
    if "call" in names:
        _pair_call(icon)


def _change_cell(icon: Icon) -> None:
    """Spotting does not survive a move to another cell, in either direction."""
    moved = [icon.id, *(each.id for each in family(icon.game, {icon.id}) if holder_of(each) is icon)]
    icon.reset("spotted", "direct")
    for viewer in icon.game.of(PERSONA, HOST):
        viewer.exclude("spotted", *moved)
        viewer.exclude("direct", icon.id)


def _pair_call(icon: Icon) -> None:
    for other in icon.game.icons.values():
        if other.id == icon.call:
            other.call = icon.id
        elif other.call and other.call in (icon.id, icon.call) and other is not icon:
            other.reset("call")


def validate(icon: Icon) -> None:
    if icon.call == icon.id:
        raise Refusal("call: a call needs two ends")
    if icon.type == PERSONA:
        _validate_persona(icon)
    elif icon.type == HOST:
        _validate_host(icon)
    elif icon.type == DEVICE and controller(icon).type == HOST and controller(icon).kind == CLOUD:
        raise Refusal(f"master: {icon.master} is a cloud host, and those run no WAN")


def _validate_persona(persona: Icon) -> None:
    for name in (ATTACK, SLEAZE, "agent"):
        if persona.gear != DECK and getattr(persona, name):
            raise Refusal(f"{name}: only a cyberdeck has it, and gear is {persona.gear}")
    if persona.agent > persona.rating:
        raise Refusal(f"agent: a rating {persona.rating} deck runs an agent of at most that rating")
    deck.check_programs(persona)


def _validate_host(host: Icon) -> None:
    if len(damaging := [kind for kind in DAMAGING_IC if kind in host.ic]) > 1:
        raise Refusal(f"ic: a host has only one of {' and '.join(damaging)}")
    if (parent := host.game.get(host.parent)) and parent.parent:
        raise Refusal(f"parent: subsystems are flat, and {parent.id} is one itself")
    if host.kind == CLOUD and (slaves := [device.id for device in host.game.of(DEVICE) if device.master == host.id]):
        raise Refusal(f"kind: a cloud host runs no WAN, and {slaves[0]} is slaved to this one")


def tidy(game: Game[Icon]) -> None:
    """After the GM has taken icons away."""
    for host in game.of(HOST):
        hosts.forget_removed(host)
    for persona in game.of(PERSONA):
        for network in sorted({*persona.lawful, *persona.hacked} - game.icons.keys()):
            persona.put("lawful", network, None)
            access.lose(persona, network)
