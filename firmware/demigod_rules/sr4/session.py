"""A persona's own gear, and logging on and off."""

from demigod_rules.core.actions import COMPLEX, FREE, SIMPLE, Actions, Cost, Entry, Option, Target
from demigod_rules.core.dice import Test
from demigod_rules.core.forms import Choice
from demigod_rules.core.keys import DEVICE, PERSONA
from demigod_rules.core.play import Play
from demigod_rules.core.views import Intent
from demigod_rules.shared.pools import opposed
from demigod_rules.sr4 import alerts, harm, menus, needs, network, rolls
from demigod_rules.sr4.keys import MODES, PANS
from demigod_rules.sr4.needs import A_NODE
from demigod_rules.sr4.node import N, Node, pool
from demigod_rules.sr4.tables import NODES, PROGRAMS, titled

actions = Actions[Node]()


def _log_on_level(intent: Intent[Node]) -> str | None:
    return intent.me.accounts.get(intent.target.id) or ("public" if intent.target.public else None)


def _may_log_on(intent: Intent[Node]) -> str | None:
    return None if _log_on_level(intent) else f"needs an account on {intent.target.label}"


@actions.add(
    "log-on",
    "Log on",
    "Enters a node with your account, or as a member of the public. No test.",
    cost=COMPLEX,
    target=A_NODE,
    needs=[needs.online, _may_log_on, needs.not_slaved, needs.free_subscription],
    menu=[Entry("Log on", when=lambda intent: menus.above(_log_on_level(intent), intent.target.grip))],
    rank=6,
)
def log_on(play: Play[Node]) -> None:
    network.enter(play, play.target, _log_on_level(play.intent) or "public", hacked=False)


@actions.add(
    "log-off",
    "Log off",
    "Leaves a node, with no dumpshock. Hacked access is gone for good.",
    cost=SIMPLE,
    target=A_NODE,
    needs=[needs.able, needs.logged_on, needs.unlocked],
    rank=45,
)
def log_off(play: Play[Node]) -> None:
    network.leave(play.actor, play.target)
    rolls.say(play, f"{play.actor.label} logs off {play.target.label}.")


@actions.add(
    "switch-node",
    "Focus here",
    "Turns your attention to a node that you are logged on to. In the others you resist without your skill.",
    target=A_NODE,
    needs=[needs.online, needs.logged_on],
    menu=[Entry("Focus here", when=lambda intent: intent.me.inside != intent.target.id)],
    rank=48,
)
def switch_node(play: Play[Node]) -> None:
    rolls.say(play, f"{play.actor.label} watches {play.game.icons[play.actor.inside or play.target.id].label}.")


@actions.add(
    "set-mode",
    "AR / VR",
    "Changes between AR, cold-sim and hot-sim. Hot-sim gives 2 dice and a third pass, and lets IC draw blood.",
    cost=SIMPLE,
    options=[
        Option(
            "mode",
            MODES,
            "The new mode.",
            required=True,
            choices=lambda intent: [mode for mode in MODES.names if mode != intent.me.mode],
        )
    ],
    needs=[needs.able, needs.unlocked],
    rank=60,
)
def set_mode(play: Play[Node]) -> None:
    play.actor.mode = play.options["mode"]
    rolls.say(play, f"{play.actor.label} is in {'AR' if play.actor.mode == 'ar' else play.actor.mode}.")


def _another_pan(intent: Intent[Node]) -> bool:
    return bool(intent.options["pan"] != intent.me.pan)


@actions.add(
    "set-pan",
    "PAN mode",
    "Makes your network active (open), passive (seen, but closed) or hidden (no target until it is found).",
    by=NODES,
    cost=FREE,
    options=[Option("pan", PANS, "The new mode.", required=True)],
    needs=[needs.able],
    menu=[
        Entry("Run silent", {"pan": "hidden"}, when=_another_pan),
        Entry("Go active", {"pan": "active"}, when=_another_pan),
        Entry("Go passive", {"pan": "passive"}, rank=72, when=_another_pan),
    ],
    rank=61,
)
def set_pan(play: Play[Node]) -> None:
    play.actor.pan = play.options["pan"]
    rolls.say(play, f"{play.actor.label}'s PAN is {play.actor.pan}.")


def _program(*, stored: bool) -> Option:
    def choices(intent: Intent[Node]) -> list[str]:
        return sorted(name for name in intent.me.programs if (name in intent.me.stored) == stored)

    return Option("program", Choice(PROGRAMS), "One of your programs.", required=True, choices=choices)


def _can_switch(intent: Intent[Node]) -> str | None:
    me, name = intent.me, intent.options["program"]
    if name not in me.programs:
        return f"{me.label} has no {titled(name)} program"
    if (name in me.stored) == (intent.action.name == "stop-program"):
        return f"{titled(name)} is already {'stopped' if name in me.stored else 'running'}"
    return None


@actions.add(
    "run-program",
    "Run program",
    "Starts a stored program. Every System-many running programs cost 1 Response.",
    by=NODES,
    cost=COMPLEX,
    options=[_program(stored=True)],
    needs=[needs.able, _can_switch],
    rank=62,
)
def run_program(play: Play[Node]) -> None:
    play.actor.exclude("stored", play.options["program"])
    rolls.say(play, f"{titled(play.options['program'])} runs. Response {play.actor.working_response()}.")


@actions.add(
    "stop-program",
    "Stop program",
    "Stops a program, to win back Response.",
    by=NODES,
    cost=SIMPLE,
    options=[_program(stored=False)],
    needs=[needs.able, _can_switch],
    rank=63,
)
def stop_program(play: Play[Node]) -> None:
    play.actor.include("stored", play.options["program"])
    rolls.say(play, f"{titled(play.options['program'])} stops. Response {play.actor.working_response()}.")


def _jacked_in(intent: Intent[N]) -> str | None:
    return f"{intent.me.label} is already jacked out" if intent.me.jacked_out else None


def _held_by_program(me: Node) -> bool:
    return me.link_locked and not me.caged


def _jack_out_cost(intent: Intent[Node]) -> Cost:
    return COMPLEX if _held_by_program(intent.me) else FREE


def _jack_out_test(intent: Intent[Node]) -> Test | None:
    return opposed(intent.me.willpower_filter()) if _held_by_program(intent.me) else None


@actions.add(
    "jack-out",
    "Jack out",
    "Pulls the plug: dumpshock in VR, and your icon stays behind. Against a link lock it takes a test.",
    cost=_jack_out_cost,
    needs=[needs.awake, _jacked_in],
    test=_jack_out_test,
    rank=70,
)
def jack_out(play: Play[Node]) -> None:
    user = play.actor
    if play.declared:
        locker = play.game.icons.get(user.locked_by or "")
        grasp = pool(("Lock", harm.lock_rating(user, locker)), locker.attribute("response")) if locker else None
        if not rolls.contest(play, locker, grasp).success:
            rolls.say(play, f"The lock holds {user.label} fast.")
            return
    harm.drop_to_ar(play, user)
    user.jacked_out = True
    rolls.say(play, f"{user.label} jacks out.")


@actions.add(
    "jack-in",
    "Jack in",
    "Takes up your icon again, in AR.",
    needs=[needs.awake, lambda intent: None if intent.me.jacked_out else f"{intent.me.label} is not jacked out"],
    rank=1,
)
def jack_in(play: Play[Node]) -> None:
    play.actor.jacked_out = False
    rolls.say(play, f"{play.actor.label} jacks in.")


def _may_reboot(intent: Intent[Node]) -> str | None:
    if intent.aim is None:
        return needs.switched_on(intent) or needs.unlocked(intent)
    return needs.able(intent) or needs.in_reach(intent) or intent.me.lacks_authority(intent.target)


@actions.add(
    "reboot",
    "Reboot",
    "Restarts your own node, or one that you run. After a few turns its users are cut off and its alert is over.",
    by=NODES,
    cost=COMPLEX,
    target=Target(NODES, optional=True, blind=True),
    needs=[_may_reboot],
    rank=71,
)
def reboot(play: Play[Node]) -> None:
    alerts.reboot(play, play.aim or play.actor)
    if play.aim:
        rolls.say(play, f"{play.aim.label} starts to shut down.")


@actions.add(
    "plug-in",
    "Plug in",
    "Runs a cable to a device's jack. A deck sends this itself when it meets a target prop.",
    target=Target(DEVICE, blind=True, by_cable=True),
    needs=[needs.awake, lambda intent: None if intent.target.jack else f"{intent.target.label} has no jack"],
    menu=(),
)
def plug_in(play: Play[Node]) -> None:
    play.actor.cable = play.target.id
    rolls.say(play, f"{play.actor.label} is wired to {play.target.label}.")


@actions.add("unplug", "Unplug", "Pulls your cable out. A deck sends this itself.", menu=())
def unplug(play: Play[Node]) -> None:
    play.actor.cable = None
    rolls.say(play, f"{play.actor.label}'s cable is out.")


def _can_lead(intent: Intent[Node]) -> str | None:
    if intent.me.master:
        return f"{intent.me.label} is already slaved"
    return f"{intent.target.label} is slaved too" if intent.target.slaved else None


@actions.add(
    "slave-to",
    "Get protection",
    "Slaves your commlink to a teammate's, who then runs it and hears its alerts.",
    cost=SIMPLE,
    target=Target(PERSONA, blind=True),
    needs=[needs.able, needs.teammate, needs.reachable, needs.target_up, _can_lead],
    menu=[Entry("Get protection", when=lambda intent: intent.target.decker and not intent.me.decker)],
    rank=5,
)
def slave_to(play: Play[Node]) -> None:
    play.actor.master = play.target.id
    for persona in (play.actor, play.target):
        play.tell(persona, f"{play.target.label} now guards {play.actor.label}'s commlink.")


@actions.add(
    "unslave",
    "Stand alone",
    "Takes your commlink back from its master.",
    cost=SIMPLE,
    needs=[needs.able, lambda intent: None if intent.me.master else f"{intent.me.label} is not slaved"],
    rank=64,
)
def unslave(play: Play[Node]) -> None:
    play.actor.master = None
    rolls.say(play, f"{play.actor.label}'s commlink stands alone.")
