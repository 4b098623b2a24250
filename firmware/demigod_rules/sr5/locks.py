"""Link-locks: taking hold, letting go and breaking free (SR5-15)."""

from collections.abc import Callable
from typing import Any

from demigod_rules.core.dice import Part, Pool, Roll, Test
from demigod_rules.core.game import Game
from demigod_rules.core.keys import PERSONA
from demigod_rules.core.play import Play
from demigod_rules.sr5.base import Fifth
from demigod_rules.sr5.checks import Check
from demigod_rules.sr5.data import ATTACK, FIREWALL
from demigod_rules.sr5.lookout import AnyFifth

BREAK_FREE = Check("hardware", "willpower", FIREWALL, untrained=True)


def lock(play: Play[Any], persona: Fifth, locker: Fifth) -> None:
    if not persona.link_locked:
        play.tell(persona, f"{persona.label} is link-locked!", "alarm")
    persona.link_locked = True
    persona.include("locked_by", locker.id)


def let_go(play: Play[AnyFifth], locker: AnyFifth) -> list[AnyFifth]:
    """Ends every link-lock that an icon holds. Returns the personas that are now free."""
    freed = []
    for persona in play.game.of(PERSONA):
        if locker.id in persona.locked_by:
            persona.exclude("locked_by", locker.id)
            if not persona.locked_by:
                persona.reset("link_locked")
                play.tell(persona, f"The link-lock on {persona.label} is gone.")
                freed.append(persona)
    return freed


def break_free(play: Play[AnyFifth], roll: Roll, mind: Callable[[AnyFifth], Part]) -> bool:
    """One roll that must beat every locker."""
    for locker in [play.game.icons[locker_id] for locker_id in play.actor.locked_by]:
        pool = Pool([mind(locker), ("Attack", locker.stat(ATTACK))])
        if play.real_test and play.real_test.against is None:
            play.real_test = Test(roll.dice, pool)
        if play.roll(locker, pool, "Link-lock").result >= roll.result:
            play.success = False
    if not play.success:
        play.tell(play.actor, "The link-lock holds.")
    return bool(play.success)


def forget_removed(game: Game[Any]) -> None:
    for persona in game.changed("locked_by"):
        if not persona.locked_by:
            persona.reset("link_locked")
