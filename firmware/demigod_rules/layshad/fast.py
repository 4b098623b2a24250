"""Fast hacks: one opposed roll, and what its glitches bring (LAY-9 to LAY-14)."""

from collections.abc import Mapping, Sequence

from demigod_rules.core.actions import COMPLEX, Actions, Entry, Option, Target
from demigod_rules.core.dice import Pool, Roll, Test
from demigod_rules.core.forms import Choice, Flag
from demigod_rules.core.keys import ANY, DEVICE, FILE
from demigod_rules.core.play import Contest, Play
from demigod_rules.core.views import Intent
from demigod_rules.layshad import results, tables
from demigod_rules.layshad.node import LayNode
from demigod_rules.shared import timers
from demigod_rules.shared.pools import MOD, opposed, present
from demigod_rules.sr4 import alerts, data, hacking, harm, menus, needs, network, rolls
from demigod_rules.sr4.devices import ORDER
from demigod_rules.sr4.node import pool
from demigod_rules.sr4.tables import HOUR, NODES, titled

actions = Actions[LayNode]()

AGENT = Option("agent", Flag(), "Lets the program loose, to roll its rating alone.", False)
_SHORTHANDS = {"control-device": "command", "edit-file": "edit", "decrypt": "decrypt", "data-search": "browse"}


def node_id(target: LayNode) -> str:
    return target.on or target.id


def _program(intent: Intent[LayNode]) -> str:
    return _SHORTHANDS.get(intent.action.name) or intent.options["program"]


def _as_user(target: LayNode, program: str) -> bool:
    """LAY-14. `target` is a sight."""
    level = target.level if target.type == FILE else "public"
    return program in tables.COMMON_PROGRAMS and not needs.lacks_access(target, level)


def _rating(intent: Intent[LayNode], program: str) -> int:
    borrowed = intent.target.copies.get(program, 0) if _as_user(intent.target, program) else 0
    return max(intent.me.program(program), 0 if intent.options.get("agent") else borrowed)


def suits(intent: Intent[LayNode], program: str) -> str | None:
    """Whether a program has anything to do on the target."""
    target = intent.target
    if program == "datawipe" and target.type != FILE:
        return "Datawipe needs a file"
    if program == "decrypt" and target.type == FILE and not target.encrypted:
        return f"{target.label} is not encrypted"
    if program == "command" and target.type == FILE:
        return "Command needs a node"
    return data.in_clear(intent) if program == "edit" else None


def has_room(intent: Intent[LayNode]) -> str | None:
    return needs.lacks_room(intent.me, node_id(intent.target))


def _can_hack(intent: Intent[LayNode]) -> str | None:
    target, program = intent.target, _program(intent)
    if not _rating(intent, program):
        return needs.lacks_program(intent.me, program)
    if intent.options["agent"] and (program == "command" or program in intent.me.downed):
        return f"{titled(program)} cannot run as an agent"
    if not target.near and not _as_user(target, program):
        return f"{target.label} is beyond mutual Signal range: it takes a wire or a slow hack"
    return suits(intent, program) or (has_room(intent) if program == "spoof" else None)


def hack_test(intent: Intent[LayNode], program: str) -> Test:
    me, node = intent.me, node_id(intent.target)
    if intent.options.get("agent"):
        dice = me.agent_pool(program)
    else:
        dice = rolls.run(intent, program)._replace(limit=_rating(intent, program))
    retries = "failed before", -tables.RETRY_PENALTY * me.failures.get(node, 0)
    dice = dice.plus(*present(retries, ("stuck filter", -(me.filtered.get(node) == "stuck"))))
    if _as_user(intent.target, program):
        return Test(dice)
    if program in me.exploits.get(node, ()):
        return Test(dice, assumed=True)
    return opposed(dice, 4 if program == "browse" else 8)


def _defence(play: Play[LayNode], program: str) -> Pool | None:
    hacker, node = play.actor, network.node_of(play.target)
    if _as_user(play.intent.target, program) or program in hacker.exploits.get(node.id, ()):
        return None
    if program in (known := hacker.known_exploits.get(node.id, ())):
        hacker.put("known_exploits", node.id, [each for each in known if each != program])
        rolls.say(play, f"Your {titled(program)} exploit has been patched.")
    if program == "browse":
        return pool(*node.firewall_against(hacker))
    if program == "command":
        return pool(*node.firewall_against(hacker), node.resident("analyze"))
    if program == "decrypt":
        return pool(node.attribute("system"), ("Encrypt", results.encryption_of(play.target)))
    return node.hardness(hacker)


def _obstacle(play: Play[LayNode], program: str) -> str | None:
    if program == "spoof" and network.node_of(play.target).scrambles_for(play.actor):
        return "its traffic is encrypted, and needs Decrypt first"
    return results.beyond_decryption(play.actor, play.target) if program == "decrypt" else None


def _teamwork(play: Play[LayNode], program: str, help_given: int) -> int:
    """LAY-19 and LAY-33: the dice that helpers and a Reality Filter add."""
    hacker, node = play.actor, network.node_of(play.target)
    if play.options.get("agent"):
        return 0
    if hacker.filtered.get(node.id) == "on" and hacker.program("reality_filter"):
        dice = pool(hacker.software_part("reality_filter"))
        help_given += play.roll(hacker, dice, "Reality Filter", shown=True).result
    if not play.world.teamwork_cap:
        return help_given
    skill: int = getattr(hacker, hacker.program_skills[program])
    return min(help_given, max(0, skill - hacker.helped.get(program, 0)))


def resolve(play: Play[LayNode], program: str, prizes: Mapping[str, results.Result], help_given: int = 0) -> None:
    """The roll of a fast hack, or of a slow hack's finish."""
    target, node = play.target, network.node_of(play.target)
    blocked = play.secretly_barred(obstacle := _obstacle(play, program))
    extra = present((rolls.TEAMWORK, _teamwork(play, program, help_given)))
    outcome = play.test(node, _defence(play, program), extra=tuple(extra))
    net = outcome.net if outcome.defence else outcome.roll.result
    play.success = outcome.success and not blocked
    play.extras["net"] = max(0, net)
    _grade(play, program, outcome, net)
    if outcome.defence and outcome.defence.glitch:
        _node_slips(play, node, program, outcome.defence)
    if play.success:
        prizes[program](play, target, net)
    elif outcome.success:
        rolls.say(play, f"No use: {obstacle}.")
    else:
        _fail(play, node, program)
    if program == "edit" and target.type == FILE and (play.success or not outcome.defence):
        data.set_off_bomb(play, target)
    if outcome.roll.glitch:
        _hacker_slips(play, node, outcome.roll)


def _grade(play: Play[LayNode], program: str, outcome: Contest, net: int) -> None:
    if program == "browse":
        play.extras["grade"] = tables.graded(net, tables.BROWSE_GRADES) if net or outcome.defence else "none"
    elif program == "decrypt" and play.target.type == FILE:
        play.extras["grade"] = tables.graded(net, tables.DECRYPT_GRADES)
        if play.success and play.extras["grade"] == "partial":
            rolls.say(play, "Parts of it come out garbled.")


def _fail(play: Play[LayNode], node: LayNode, program: str) -> None:
    """LAY-10."""
    hacker = play.actor
    hacker.put("failures", node.id, failures := hacker.failures.get(node.id, 0) + 1)
    timers.start(hacker, f"forgive {node.id}", HOUR)
    what = "restores its backup" if program == "command" else "holds"
    if play.extras.get("grade") == "exists":
        what = "has it, just out of reach"
    rolls.say(play, f"{node.label} {what}. -{tables.RETRY_PENALTY * failures} dice there for an hour.")


def forgive(play: Play[LayNode], hacker: LayNode, subject: str) -> None:
    hacker.put("failures", subject, None)


def _node_slips(play: Play[LayNode], node: LayNode, program: str, roll: Roll) -> None:
    """LAY-13."""
    hacker = play.actor
    for name in ("exploits", "known_exploits"):
        hacker.put(name, node.id, [*getattr(hacker, name).get(node.id, ()), program])
    rolls.say(play, f"{node.label} glitches: your {titled(program)} is now unopposed there.", "mark")
    if roll.critical:
        hacking.give_backdoor(play, node, "personal")


def _hacker_slips(play: Play[LayNode], node: LayNode, roll: Roll) -> None:
    """LAY-11 and LAY-12."""
    hacker = play.actor
    if network.grip(hacker, node) == "admin":
        return  # their own gear
    for link in network.chain(node):
        alerts.raise_alert(play, link, hacker, "a glitch")
    if roll.critical and hacker.in_vr and not play.options.get("agent"):
        harm.lock(play, hacker, node, None)
        hacker.inside = node.id


def _fast_hack(play: Play[LayNode]) -> None:
    program = _program(play.intent)
    if play.options["agent"]:
        play.actor.include("loose", program)
    resolve(play, program, results.FAST)


def _declare(name: str, label: str, help: str, on: Sequence[str], menu: Sequence[Entry], *options: Option) -> None:
    actions.add(
        name,
        label,
        help,
        cost=COMPLEX,
        target=Target(tuple(on), blind=True),
        options=[*options, AGENT, MOD],
        needs=[needs.online, _can_hack],
        test=lambda intent: hack_test(intent, _program(intent)),
        menu=menu,
    )(_fast_hack)


def _outside(intent: Intent[LayNode]) -> bool:
    return menus.foreign(intent) and menus.above("personal", intent.target.grip)


def _locked_out_of(*types: str) -> menus.When:
    return lambda intent: intent.target.type in types and not intent.target.encrypted and _outside(intent)


def _worth_decrypting(intent: Intent[LayNode]) -> bool:
    return intent.target.type != FILE and menus.foreign(intent) and intent.target.id not in intent.me.decrypted


_declare(
    "fast-hack",
    "Fast hack",
    "Runs one program on a node in mutual range, or on its file. A loss costs 2 dice there, and a glitch the alert.",
    ANY,
    [
        Entry("Force it", rank=9, when=_locked_out_of(DEVICE)),
        Entry("Steal file", rank=9, when=_locked_out_of(FILE)),
        Entry("Spoof an ID", {"program": "spoof"}, rank=10, when=_locked_out_of(*NODES)),
        Entry("Exploit", rank=13, when=_locked_out_of("host", "persona")),
        Entry("Wipe file", {"program": "datawipe"}, rank=34),
        Entry("Send an agent", {"agent": "true"}, ask=["program"], rank=36, when=_outside),
    ],
    Option("program", Choice(tables.FAST_PROGRAMS), "The program to run.", "exploit"),
    ORDER,
    data.NEW_TEXT,
)
_declare(
    "control-device",
    "Operate",
    "A fast hack with Command. With access it is unopposed, and you may use the device's own copy.",
    [DEVICE],
    [
        Entry("Operate", rank=3, when=lambda intent: bool(intent.target.grip)),
        Entry("Lock", {"order": "lock"}, rank=4, when=lambda intent: intent.target.open),
        Entry("Override", rank=11, when=lambda intent: not intent.target.grip),
    ],
    ORDER,
)
_declare(
    "edit-file",
    "Edit file",
    "A fast hack with Edit. With access it is unopposed. Backups survive it.",
    [FILE],
    [Entry("Edit file", rank=25)],
    data.NEW_TEXT,
)
_declare(
    "decrypt",
    "Decrypt",
    "A fast hack with Decrypt, on a file or a node's traffic. A file takes 4 net hits to come out whole.",
    ANY,
    [
        Entry("Decrypt", rank=3, when=lambda intent: intent.target.type == FILE),
        Entry("Break traffic", rank=23, when=_worth_decrypting),
    ],
)
_declare(
    "data-search",
    "Browse",
    "A fast hack with Browse, which lists a node's files: some at 1 net hit, all at 4, and its neighbours at 6.",
    NODES,
    [Entry("Browse", rank=12, when=menus.foreign)],
)


@actions.add(
    "use-exploit",
    "Use backdoor",
    "Walks in through a backdoor that a node's critical glitch left. No roll, and it stays open.",
    cost=COMPLEX,
    target=needs.A_NODE,
    needs=[needs.online, hacking.has_backdoor, needs.free_subscription],
    menu=hacking.BACKDOOR_MENU,
    rank=7,
)
def use_exploit(play: Play[LayNode]) -> None:
    network.enter(play, play.target, "personal", hacked=True)
