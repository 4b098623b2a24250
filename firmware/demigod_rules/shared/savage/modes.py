"""Switching between AR and VR."""

from demigod_rules.core.actions import Entry, Option
from demigod_rules.core.forms import Choice
from demigod_rules.core.play import Play
from demigod_rules.shared.savage.icon import AR, VR, AnySavage

MODE = Option("mode", Choice([AR, VR]), "Which.", required=True)
MODE_MENU = (
    Entry("Switch to AR", {"mode": AR}, when=lambda intent: intent.me.mode == VR),
    Entry("Switch to VR", {"mode": VR}, when=lambda intent: intent.me.keepalive),  # entering a host does it anyway
)


def switch(play: Play[AnySavage]) -> None:
    actor = play.actor
    actor.mode = play.options["mode"]
    actor.keepalive = actor.mode == AR and actor.inside is not None
    play.tell(actor, f"You are in {actor.mode.upper()}{', and still in the host' if actor.keepalive else ''}.")
