"""A saved game: one SQLite file that holds what happened, entry by entry, and a recent snapshot."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from demigod_rules.core.errors import Refusal
from demigod_rules.core.game import Changes

FORMAT = 1
SNAPSHOT_EVERY = 500
_APPLICATION = 0x44474F44  # "DGOD"
_SMALLEST_PAGE = 512
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, request TEXT UNIQUE, story TEXT, changes TEXT)",
)
_KEEP_IT = "It has not been changed. Keep it, and play from a copy or start a new game."

Entry = dict[str, Any]  # see log.py
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class SaveFailed(Refusal):
    """The disk is full or faulty."""


class Journal:
    def __init__(self, path: Path | None) -> None:
        """With no path it lives in memory. The file stays locked until `close`, so only one table can have it."""
        self._name = str(path or "the game")
        if path and path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file, so a game cannot be saved there")
        with self.opening():
            where = path.absolute() if path else ":memory:"
            self._db = sqlite3.connect(where, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            with self.opening():
                self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
                if path and 0 < path.stat().st_size < _SMALLEST_PAGE:  # SQLite would take it for an empty database
                    raise ValueError("too short")
                self.is_new = not self._db.execute("SELECT 1 FROM sqlite_master").fetchone()
                if not self.is_new:
                    self._check()
                self._db.execute("PRAGMA journal_mode = WAL")
                self._db.execute("PRAGMA synchronous = FULL")
                self._db.executescript("BEGIN EXCLUSIVE; COMMIT")
        except Refusal:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def copy(self) -> "Journal":
        """The same journal, in memory."""
        copy = Journal(None)
        self._db.backup(copy._db)
        return copy

    @contextmanager
    def opening(self) -> Iterator[None]:
        """Turns whatever goes wrong while a save is read into advice."""
        try:
            yield
        except (sqlite3.DatabaseError, ValueError, LookupError, TypeError, AttributeError) as error:
            code = getattr(error, "sqlite_errorname", "")
            if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise Refusal(f"{self._name} is open in another demigod; stop that one first") from None
            if code.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR")):
                raise Refusal(f"{self._name} cannot be opened ({error}); check its folder, rights and disk") from None
            raise Refusal(f"{self._name} is damaged, or is not a saved game ({error}). {_KEEP_IT}") from None

    def _check(self) -> None:
        if self._db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise ValueError("another program's database")
        if (version := self._db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise Refusal(
                f"{self._name} was saved by a newer demigod (format {version}; this one reads up to {FORMAT}). "
                "It has not been changed. Upgrade demigod to open it."
            )
        if (verdict := self._db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise ValueError(" ".join(verdict.split()))

    def create(self, facts: Mapping[str, Any]) -> None:
        with self._transaction():
            for statement in _SCHEMA:
                self._db.execute(statement)
            for name, value in facts.items():
                self._put(name, value)

    def fact(self, name: str) -> Any:
        return json.loads(self._db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()[0])

    def append(self, entry: Entry, changes: Changes, request: str | None, snapshot: Any = None) -> None:
        row = entry["number"], request, _encode(entry), _encode(changes)
        with self._transaction():
            self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)
            if snapshot:
                self._put("snapshot", snapshot)

    def entry(self, number: int) -> tuple[Entry, Changes]:
        return next(self.replay(number - 1, number))

    def replay(self, after: int, last: int = 1 << 62) -> Iterator[tuple[Entry, Changes]]:
        query = "SELECT story, changes FROM entries WHERE number > ? AND number <= ? ORDER BY number"
        for story, changes in self._db.execute(query, (after, last)).fetchall():
            yield json.loads(story), Changes(*json.loads(changes))

    def entries(self, after: int = 0, limit: int = -1) -> list[Entry]:
        """The newest entries after a number, oldest first."""
        query = "SELECT story FROM entries WHERE number > ? ORDER BY number DESC LIMIT ?"
        return [json.loads(story) for (story,) in reversed(self._db.execute(query, (after, limit)).fetchall())]

    def answer_to(self, request: str) -> Entry | None:
        row = self._db.execute("SELECT story FROM entries WHERE request = ?", (request,)).fetchone()
        return json.loads(row[0]) if row else None

    def _put(self, name: str, value: Any) -> None:
        self._db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, _encode(value)))

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with self._db:
                self._db.execute("BEGIN")
                yield
        except sqlite3.Error as error:
            raise SaveFailed(
                "the hub cannot save, so that did not happen; tell the GM",
                for_gm=f"cannot write {self._name} ({error}), so that did not happen; free some space and play on",
            ) from None
