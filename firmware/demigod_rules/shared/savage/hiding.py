"""Hiding a deck's network (SPR-29, 30)."""

from demigod_rules.core.actions import FREE, Actions, Entry, Option
from demigod_rules.core.forms import Id
from demigod_rules.core.keys import PERSONA
from demigod_rules.core.play import Play
from demigod_rules.core.views import Intent
from demigod_rules.shared.savage.icon import AnySavage, SavageIcon

actions = Actions[SavageIcon]()

WATCHER = Option("watcher", Id(PERSONA), "Who is looking for it.", blind=True)
HIDE_MENU = (Entry("Hide network"), Entry("Hide from", ask=["watcher"]))


def watched_by_another(intent: Intent[AnySavage]) -> str | None:
    return "the watcher must be someone else" if intent.options["watcher"] == intent.me.id else None


def settle(play: Play[AnySavage], *, hidden: bool) -> None:
    play.actor.hidden = play.success = hidden
    play.tell(play.actor, "Your network fades from sight." if hidden else "Your network stands out.")


@actions.add(
    "unhide",
    "Unhide",
    "Stops hiding your network.",
    cost=FREE,
    menu=[Entry("Unhide", when=lambda intent: intent.me.hidden)],
    rank=46,
)
def unhide(play: Play[SavageIcon]) -> None:
    play.actor.hidden = False
    play.tell(play.actor, "Your network is in plain sight.")
