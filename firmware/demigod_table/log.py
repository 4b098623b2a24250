"""What the journal remembers of a command, for the GM's log and for recaps.

    {"number": 7, "kind": "command", "line": "wren hack-on-the-fly lab", "seat": "wren", "time": 3, "reply": {...},
     "actor": "wren", "who": "Wren", "action": "Hack on the Fly", "target"?: "The lab", "success"?: true,
     "unfinished"?: true, "player"?: the actor's seat, "rolls": [`Roll.facts`, with "seat" if a player saw it],
     "news": [{"text", "cue"?, "to"?}]}      # "to" is a seat or "*"; without it, the GM alone

Other kinds: `clock` (the running clock), `waiting` (for a roll), `cancelled`, `refused` (a seat's command, with
"error"), and `undo` and `redo` (with "numbers", the entries that they take back or bring back).
"""

from collections.abc import Iterable
from typing import Any

from demigod_rules.core.play import Play
from demigod_table.journal import Entry


def story_of(play: Play[Any]) -> Entry:
    story = {
        "actor": play.actor.id,
        "who": play.actor.label,
        "action": play.action.label,
        "target": play.aim and play.aim.label,
        "success": play.success,
        "unfinished": play.extras.get("unfinished") or None,
        "player": play.actor.seat,
        "rolls": [roll.facts() | {"seat": roll.seat} if roll.seat else roll.facts() for roll in play.record.rolls],
        "news": [
            {name: value for name, value in news._asdict().items() if value is not None} for news in play.record.news
        ],
    }
    return {name: value for name, value in story.items() if value is not None}


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """The commands that happened and were not taken back, and the clock's ticks in which dice were rolled."""
    commands: dict[int, Entry] = {}
    undone: set[int] = set()
    for entry in entries:
        if entry["kind"] == "command" or (entry["kind"] == "clock" and entry["rolls"]):
            commands[entry["number"]] = entry
        elif entry["kind"] == "undo":
            undone.update(entry["numbers"])
        elif entry["kind"] == "redo":
            undone.difference_update(entry["numbers"])
    return [entry for number, entry in commands.items() if number not in undone]


def headline(entry: Entry) -> str:
    """`Wren: Hack on the Fly (The lab): success`. Also reads the `result` of a seat's update."""
    text = f"{entry['action']} ({entry['target']})" if "target" in entry else entry["action"]
    if "who" in entry:
        text = f"{'GM' if entry['actor'] == 'gm' else entry['who']}: {text}"
    if "unfinished" in entry:
        return f"{text}: under way"
    return f"{text}: {'success' if entry['success'] else 'failure'}" if "success" in entry else text


def roll_text(roll: Entry) -> str:
    """`Hacking 6 + Logic 6 = 12 dice, limit 6: 4 hits`."""
    if "pool" in roll:
        limit = "" if roll["limit"] is None else f", limit {roll['limit']}"
        text = f"{roll['working']} = {roll['pool']} dice{limit}: {roll['result']} hit{'s' * (roll['result'] != 1)}"
    else:
        text = f"{roll['working']}: {roll['result']}"
    return f"{text}, {'critical ' * roll['critical']}glitch" if roll.get("glitch") else text


def happenings(told: Entry) -> list[str]:
    """The rolls and news of an entry, or of a seat's update."""
    rolls = [f"{roll['by']}, {roll['reason']}: {roll_text(roll)}" for roll in told.get("rolls", ())]
    return [*rolls, *news_texts(told.get("news", ()))]


def news_texts(news: Iterable[Entry]) -> list[str]:
    """Each piece of news once, though it may have gone to several seats."""
    return [text for text in dict.fromkeys(item["text"] for item in news) if text]
