"""What access lets you do to an icon with no test, and the datastream tricks that need none (HOUSE-24, 25, 27)."""

from demigod_rules.core.actions import Entry, Option, Target
from demigod_rules.core.dice import Test
from demigod_rules.core.forms import Text
from demigod_rules.core.keys import DEVICE, FILE, HOST, PERSONA
from demigod_rules.core.play import Play
from demigod_rules.core.seat_actions import message_text
from demigod_rules.core.views import Intent
from demigod_rules.shared import timers
from demigod_rules.sr5.base import ARRAYED
from demigod_rules.sr5.checks import Check, counted, unlocked_if_self
from demigod_rules.sr5.data import LOOKS, SLEAZE
from demigod_rules.sr5.talk import deliver
from demigod_rules.sr5_house import access, harm
from demigod_rules.sr5_house.icons import ADMIN, CYBERWARE, GUEST, USER, Icon
from demigod_rules.sr5_house.matrix import (
    MatrixActions,
    against_target,
    as_user,
    hackable,
    lacks_access,
    oppose,
    simple,
)
from demigod_rules.sr5_house.network import controller

STREAM = Check("electronic_warfare", "logic", SLEAZE)
SQUELCH = "squelch"
ADMIN_ORDERS = ("reboot", "format", "shutdown", "iff")
ORDER = Option(
    "order",
    Text(60),
    "What it should do. `lock` and `close` shut it; `reboot`, `format`, `shutdown` and `iff` take admin.",
    choices=lambda _: ("open", "lock", "loop", "eject", *ADMIN_ORDERS),
)

actions = MatrixActions()


def _order(intent: Intent[Icon]) -> str | None:
    return (intent.options["order"] or "").lower() or None


def _not_cyberware(intent: Intent[Icon]) -> str | None:
    return "cyberware obeys only its wearer's nerves" if intent.aim and intent.aim.kind == CYBERWARE else None


def _as_admin(intent: Intent[Icon]) -> str | None:
    return lacks_access(intent, ADMIN)


def _no_admin_order(intent: Intent[Icon]) -> str | None:
    return f"counts as user access, and {_order(intent)} needs admin" if _order(intent) in ADMIN_ORDERS else None


def _obey(play: Play[Icon], device: Icon) -> None:
    order = _order(play.intent)
    device.controlled_by = play.actor.id
    if order not in ADMIN_ORDERS:
        play.operate(device, order)
        return
    play.tell(play.actor, f"{device.label} obeys: {order}.", "open")
    if order == "reboot":
        harm.reboot(play, device, forced=True)
    elif order != "iff":
        harm.power_off(play, device, forced=True)


@actions.matrix(
    "control-device",
    "Control device",
    "Gives a device an order. With access it takes no test, unless the GM asks for one such as Gunnery.",
    cost=simple,
    target=Target(DEVICE),
    options=[ORDER],
    needs=[_not_cyberware, lambda intent: lacks_access(intent, ADMIN if _order(intent) in ADMIN_ORDERS else USER)],
    menu=[
        Entry("Open or use", when=lambda intent: not (intent.target.open and intent.target.jack)),
        Entry("Lock or stop", {"order": "lock"}, when=lambda intent: intent.target.open),
        Entry("Give an order", ask=["order"]),
    ],
    rank=10,
)
def control_device(play: Play[Icon]) -> None:
    _obey(play, play.target)


@actions.matrix(
    "spoof-command",
    "Spoof command",
    "Slips a device one order with no access at all, as if from a user.",
    check=STREAM,
    target=Target(DEVICE),
    options=[ORDER],
    needs=[hackable, _not_cyberware, _no_admin_order],
    menu=[Entry("Spoof command", when=lambda intent: intent.target.level == GUEST)],
    rank=24,
)
def spoof_command(play: Play[Icon]) -> None:
    barred = f"{play.target.id} obeys only an admin" if play.target.needs == ADMIN else None
    for device, _ in oppose(play, STREAM, barred=barred):
        _obey(play, device)


def _snoop_test(intent: Intent[Icon], check: Check) -> Test | None:
    return None if intent.target.tapped else against_target(intent, check)


@actions.matrix(
    "snoop",
    "Snoop",
    "Listens in on a link, and spots all who are on the call. With admin on either end it takes no test.",
    check=STREAM,
    test=_snoop_test,
    target=Target(ARRAYED),
    needs=[lambda intent: None if intent.target.tapped else hackable(intent)],
    menu=[Entry("Snoop", when=lambda intent: not intent.target.mine and intent.target.id not in intent.me.snooping)],
    rank=35,
)
def snoop(play: Play[Icon]) -> None:
    actor, target = play.actor, play.target
    if play.declared and not oppose(play, STREAM):
        return
    actor.include("snooping", target.id)
    play.tell(actor, f"{target.label}'s traffic is yours to hear.")
    if (far_end := play.game.get(target.call)) and far_end is not actor:
        actor.include("spotted", far_end.id)
        play.tell(actor, f"On the line: {far_end.label}.")


@actions.matrix(
    "squelch",
    "Squelch",
    "Mutes a device for a minute per net hit, or keeps a host's alert from spreading for as many turns.",
    check=STREAM,
    target=Target(ARRAYED),
    fork=True,
    needs=[hackable],
    rank=36,
)
def squelch(play: Play[Icon]) -> None:
    for icon, net in oppose(play, STREAM):
        icon.squelched = True
        if icon.type == HOST:
            icon.hushed_turns = max(icon.hushed_turns, net)
        else:
            timers.start(icon, SQUELCH, max(60 * net, icon.timers.get(SQUELCH, 0) - play.world.time))
            access.hang_up(play, icon)
        play.tell(play.actor, f"{icon.label} is gagged for {counted(net, 'turn' if icon.type == HOST else 'minute')}.")


@actions.matrix(
    "subvert-infrastructure",
    "Subvert",
    "Takes hold of one simple device of the network for each net hit, for as long as your access lasts.",
    check=STREAM,
    target=Target(ARRAYED),
    needs=[hackable, as_user],
    rank=37,
)
def subvert_infrastructure(play: Play[Icon]) -> None:
    for icon, net in oppose(play, STREAM):
        play.actor.put("subverted", controller(icon).id, net)
        play.tell(play.actor, f"You hold {counted(net, 'simple device')}.")


@actions.matrix(
    "command-subverted",
    "Order them all",
    "Gives one order to all the simple devices that you hold in a network.",
    cost=simple,
    target=Target(ARRAYED),
    options=[ORDER],
    needs=[lambda intent: None if intent.target.holding_devices else "needs subvert-infrastructure", _no_admin_order],
    menu=[Entry("Order them all", ask=["order"])],
    rank=12,
)
def command_subverted(play: Play[Icon]) -> None:
    network = controller(play.target)
    members = [device for device in play.game.of(DEVICE) if controller(device) is network and not device.offline]
    plain = [device for device in members if device.kind == "device" and device.needs == USER]
    play.tell(play.actor, "The lights, the lifts and the locks do as you say.")
    for device in plain[: play.actor.subverted[network.id]]:
        _obey(play, device)


@actions.matrix(
    "reboot",
    "Reboot",
    "Restarts your own gear, or as admin another's, for two turns. It empties the clock and drops all hacked access.",
    cost=simple,
    target=Target((DEVICE, PERSONA), optional=True, myself=True),
    needs=[_not_cyberware, _as_admin, unlocked_if_self],
    rank=42,
)
def reboot(play: Play[Icon]) -> None:
    icon = play.aim or play.actor
    play.tell(play.actor, f"{icon.label} reboots.")
    if controller(icon) is not play.actor:
        harm.tell_owner(play, icon, f"{icon.label} reboots by itself!", "alarm")
    if icon.type == DEVICE and icon.kind in ("weapon", "vehicle"):
        play.note("It still works by hand.")
    harm.reboot(play, icon, forced=icon is not play.actor)


@actions.matrix(
    "trace-icon",
    "Trace icon",
    "As admin, finds exactly where a persona or device is.",
    target=Target((DEVICE, PERSONA)),
    needs=[_as_admin],
    menu=[Entry("Trace icon", when=lambda intent: not intent.target.mine)],
    rank=13,
)
def trace_icon(play: Play[Icon]) -> None:
    harm.locate(play, play.target)
    play.tell(play.actor, f"You have a fix on {play.target.label}.")


@actions.matrix(
    "change-icon",
    "Change icon",
    "Gives your own icon a new look, or as admin another's.",
    cost=simple,
    target=Target((*ARRAYED, FILE), optional=True, myself=True),
    options=[Option("text", Text(60), "The new look.", "something new", choices=lambda _: LOOKS)],
    needs=[_as_admin],
    menu=[Entry("Change icon", ask=["text"])],
    rank=89,
)
def change_icon(play: Play[Icon]) -> None:
    icon = play.aim or play.actor
    icon.look = play.options["text"]
    play.tell(play.actor, f"{icon.label} now looks like {icon.look}.")


def _can_send(intent: Intent[Icon]) -> str | None:
    if intent.me.squelched:
        return "something is squelching you"
    return None if intent.target.type == PERSONA else as_user(intent)


@actions.matrix(
    "send-message",
    "Send message",
    "Sends a few words to a persona, or as user an instruction to a drone. Anyone snooping on either end reads them.",
    cost=simple,
    target=Target(ARRAYED),
    options=[message_text()],
    needs=[_can_send],
    menu=[Entry("Send message", when=lambda intent: intent.target.type == PERSONA or intent.target.kind == "drone")],
    rank=81,
)
def send_message(play: Play[Icon]) -> None:
    deliver(play, controller(play.target))
