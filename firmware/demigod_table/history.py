"""The journal as a game's memory: resuming, and undo and redo, which append like any command."""

import sys
from collections import Counter
from typing import Any

from demigod_rules import catalog
from demigod_rules.core.errors import Refusal
from demigod_rules.core.game import Changes, Game
from demigod_rules.core.icons import Values
from demigod_table.journal import SNAPSHOT_EVERY, Entry, Journal
from demigod_table.scenario import Scenario

_UNDOABLE = ("command", "clock", "waiting", "cancelled")


def _sharing_ids(state: dict[str, Values]) -> dict[str, Values]:
    """JSON makes a new string for each mention of an id, and many icons list hundreds of them."""
    for values in state.values():
        for name, value in values.items():
            if type(value) is list and value and type(value[0]) is str:
                values[name] = list(map(sys.intern, value))
    return state


class History:
    """Each entry notes the tops of the undo and redo stacks as they were, which links both through the journal."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        with journal.opening():
            snapshot = journal.fact("snapshot")
            self.game: Game[Any] = Game(catalog.load(journal.fact("rules")), _sharing_ids(snapshot["state"]))
            self.last: int = snapshot["last"]
            self.undo_top, self.redo_top = snapshot["tops"]
            self.draws = Counter[str](snapshot["draws"])
            for entry, changes in journal.replay(self.last):
                if entry["number"] != self.last + 1:
                    raise LookupError(f"entry {self.last + 1} is missing")
                self.game.patch(changes.after)
                self._advance(entry)
        self.game.commit()

    @staticmethod
    def begin(journal: Journal, scenario: Scenario, game: Game[Any], seed: int) -> None:
        snapshot = {"state": game.state(), "last": 0, "tops": [0, 0], "draws": {}}
        journal.create({"rules": game.rules.name, "scenario": scenario, "seed": seed, "snapshot": snapshot})

    def commit(self, entry: Entry, request: str | None) -> Changes:
        """Saves the entry with the game's changes, and then keeps them. If saving fails, they are taken back."""
        changes = self.game.changes()
        number = self.last + 1
        entry |= {"number": number, "time": self.game.world.time, "was": [self.undo_top, self.redo_top]}
        entry.setdefault("tops", [number, 0] if entry["kind"] in _UNDOABLE else entry["was"])
        try:
            self.journal.append(
                entry, changes, request, self._snapshot(entry) if number % SNAPSHOT_EVERY == 0 else None
            )
        except BaseException:
            self.game.rollback()
            raise
        self.game.commit()
        self._advance(entry)
        return changes

    def undo(self) -> Entry:
        """Takes back one command, with the rolls that it waited for and the clock's ticks since."""
        taken: list[Entry] = []
        ticks: list[tuple[Entry, Changes]] = []
        top = self.undo_top
        while top:
            entry, changes = self.journal.entry(top)
            if taken and entry["kind"] != "clock" and entry["thread"] != taken[-1]["thread"]:
                break
            ticks.append((entry, changes))
            top = entry["was"][0]
            if entry["kind"] != "clock":
                taken += self._take_back(ticks)
                ticks = []
                if entry["thread"] == entry["number"]:
                    break
        taken = taken or self._take_back(ticks)
        if not taken:
            raise Refusal("there is nothing to undo")
        numbers = [entry["number"] for entry in taken]
        return {
            "kind": "undo",
            "numbers": numbers,
            "of": taken[-1]["line"],
            "tops": [taken[-1]["was"][0], self.last + 1],
        }

    def redo(self) -> Entry:
        if not self.redo_top:
            raise Refusal("there is nothing to redo")
        undo, changes = self.journal.entry(self.redo_top)
        self.game.patch(changes.before)
        return {"kind": "redo", "numbers": undo["numbers"], "of": undo["of"], "tops": undo["was"]}

    def _take_back(self, entries: list[tuple[Entry, Changes]]) -> list[Entry]:
        for _, changes in entries:
            self.game.patch(changes.before)
        return [entry for entry, _ in entries]

    def _advance(self, entry: Entry) -> None:
        self.last = entry["number"]
        self.undo_top, self.redo_top = entry["tops"]
        if "drew" in entry:
            self.draws[entry["drew"]] += 1

    def _snapshot(self, entry: Entry) -> dict[str, Any]:
        return {
            "state": self.game.state(),
            "last": entry["number"],
            "tops": entry["tops"],
            "draws": self.draws + Counter([entry["drew"]] if "drew" in entry else []),
        }
