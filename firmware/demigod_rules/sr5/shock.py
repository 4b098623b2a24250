"""What the Matrix does to a brain: biofeedback and dumpshock (SR5-13, SR5-14)."""

from typing import Any

from demigod_rules.core.dice import Pool
from demigod_rules.core.play import Play
from demigod_rules.shared import timers
from demigod_rules.shared.body import disorient, hurt, recover
from demigod_rules.sr5.base import Fifth
from demigod_rules.sr5.data import BIOFEEDBACK_ARMOR, DUMPSHOCK_DAMAGE, FIREWALL, HOT_SIM

DAZE = "daze"


def biofeedback(
    play: Play[Any], persona: Fifth, value: int, *, stun: bool = False, reason: str = "Biofeedback"
) -> None:
    """The caller has checked that the persona's mode lets it through."""
    parts = [("Willpower", persona.willpower)]
    if not persona.bricked:
        parts += [("Firewall", persona.stat(FIREWALL)), *persona.helped_by(BIOFEEDBACK_ARMOR)]
    resisted = play.roll(persona, Pool(parts), reason, shown=True).result
    hurt(play, persona, value - resisted, physical=persona.mode == HOT_SIM and not stun)


def dumpshock(play: Play[Any], persona: Fifth) -> None:
    play.tell(persona, f"Dumpshock hits {persona.label}!")
    biofeedback(play, persona, DUMPSHOCK_DAMAGE, reason="Dumpshock")
    disorient(persona)
    if persona.disoriented_until is not None:
        timers.start(persona, DAZE, persona.disoriented_until - play.world.time)


def come_round(play: Play[Any], persona: Fifth) -> None:
    recover(persona, play.world.time)
    play.tell(persona, f"{persona.label}'s head clears.")
