"""The Overwatch clock, hosts' alerts and GOD's hunt (HOUSE-28 to 34)."""

from collections.abc import Iterable

from demigod_rules.core.dice import Pool
from demigod_rules.core.keys import DEVICE, HOST
from demigod_rules.core.play import Play
from demigod_rules.sr5.data import CONVERGENCE_DAMAGE, SLEAZE
from demigod_rules.sr5_house import harm
from demigod_rules.sr5_house.icons import ADMIN, SEGMENTS, USER, Icon
from demigod_rules.sr5_house.network import controller, defence, lookout

UPKEEP = {USER: 1, ADMIN: 2}


def advance(play: Play[Icon], persona: Icon, segments: int, cause: str) -> None:
    if not segments:
        return
    hunted = persona.overwatch >= SEGMENTS
    persona.overwatch += segments
    play.tell(persona, f"{cause}: {persona.label}'s clock is at {persona.overwatch} of {SEGMENTS}.", "tick")
    if not hunted and persona.overwatch >= SEGMENTS:
        play.tell(persona, f"A demiGOD is hunting {persona.label}. Reboot!", "alarm")


def make_noise(play: Play[Icon], persona: Icon, targets: Iterable[Icon]) -> None:
    """An Attack roll or a failed Sleaze: one segment, however many targets."""
    networks = [controller(target) for target in targets]
    advance(play, persona, any(network.god for network in networks), "Noticed")
    for host in networks:
        if host.type == HOST:
            _alert(play, host, persona)


def _alert(play: Play[Icon], host: Icon, intruder: Icon) -> None:
    kin = [host.id, host.parent or host.id]
    warned = [host] if host.squelched else [each for each in play.game.of(HOST) if each.id in kin or each.parent in kin]
    if waking := [each.label for each in warned if not each.alert]:
        play.dramatise("Somewhere, a host wakes up.", "alarm", f"On alert: {', '.join(waking)}.")
    for each in warned:
        each.alert = True
        each.include("suspects", intruder.id)
        lookout.look(each, [intruder])


def watched_access(persona: Icon) -> dict[str, str]:
    """The hacked access that GOD minds: to PANs, and to hosts that report to it."""
    networks = [network for network_id in persona.hacked if (network := persona.game.icons.get(network_id))]
    return {network.id: persona.hacked[network.id] for network in networks if network.type != DEVICE and network.god}


def end_turn(play: Play[Icon], persona: Icon) -> None:
    if not persona.overwatch or persona.offline:
        return
    costs = [UPKEEP[level] for network, level in watched_access(persona).items() if not persona.grace.get(network)]
    for network, turns in persona.grace.items():
        persona.put("grace", network, max(0, turns - 1))
    advance(play, persona, max(costs, default=0), "Lingering")
    if persona.overwatch >= SEGMENTS:
        _hunt(play, persona)


def _hunt(play: Play[Icon], persona: Icon) -> None:
    hits = play.roll(play.world, Pool([("the clock", persona.overwatch)]), "GOD's hunt").result
    evaded = play.roll(persona, defence(persona, ("intuition", SLEAZE), play.world), "Evade GOD", shown=True).result
    if hits > evaded:
        _converge(play, persona)
    else:
        play.tell(persona, f"{persona.label} slips past GOD, for now.")
        advance(play, persona, hits, "Hunted")


def _converge(play: Play[Icon], persona: Icon) -> None:
    play.announce(f"GOD converges on {persona.label if persona.seat else 'someone nearby'}!", "convergence")
    host = play.game.get(persona.inside)
    harm.soak(play, persona, CONVERGENCE_DAMAGE)
    (harm.power_off if harm.burn_out(play, persona) else harm.reboot)(play, persona, forced=True)
    persona.converged = True
    if not persona.runs("sneak"):
        harm.locate(play, persona)
        play.tell(persona, f"They know where {persona.label} is. Run.")
        if host:
            play.note(f"So does the owner of {host.label}.")
