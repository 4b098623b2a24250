"""The saved games in a hub's data folder."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from demigod_hub.store import Store
from demigod_rules.core.errors import Refusal, unknown
from demigod_table.scenario import Scenario, read_scenario
from demigod_table.table import Table

SUFFIX = ".save"


class SavedGame(NamedTuple):
    name: str
    path: Path
    modified: float


class Games:
    def __init__(self, store: Store, seed: int | None) -> None:
        self._store = store
        self._seed = seed
        self.notice: str | None = None
        self._folder = store.folder / "games"
        self._folder.mkdir(mode=0o700, exist_ok=True)

    def saved(self) -> list[SavedGame]:
        """Newest first."""
        games = [SavedGame(path.stem, path, _last_written(path)) for path in self._folder.glob(f"*{SUFFIX}")]
        return sorted(games, key=lambda game: game.modified, reverse=True)

    def open_at_start(self, scenario: Scenario | Path | None, *, fresh: bool) -> tuple[str, Table]:
        """The same command line as last time resumes the last game, which is what a power cut needs."""
        last = self._store.get("game")
        asked_for = str(scenario.resolve()) if isinstance(scenario, Path) else scenario and scenario.name
        names = [game.name for game in self.saved()]
        if last in names and (scenario is None or (not fresh and asked_for == self._store.get("started-with"))):
            name, table = self._resume_at_start(last)
            if scenario:
                self._note_edits(scenario, table)
            return name, table
        if scenario is None and names:
            name, table = self._resume_at_start(names[0])
            self.notice = f"The last game's save is gone, so the hub has opened the newest that is left: {name}."
            return name, table
        if scenario is None:
            raise Refusal(f"there is no game to resume in {self._store.folder}; name a scenario file")
        opened = self.new(scenario)
        self._store.set("started-with", asked_for)
        return opened

    def new(self, scenario: Scenario | Path, name: str | None = None) -> tuple[str, Table]:
        scenario = _read(scenario)
        name = self._unused_name(name or Path(scenario.name).name.removesuffix(".toml"))
        try:
            return self._note(name, Table.open(scenario, save=self._path(name), seed=self._seed))
        except Refusal:
            for leftover in (self._path(name), Path(f"{self._path(name)}-wal")):  # of a game that never began
                leftover.unlink(missing_ok=True)
            raise

    def resume(self, name: str) -> tuple[str, Table]:
        names = [game.name for game in self.saved()]
        if name not in names:
            raise Refusal(unknown("saved game", name, names))
        return self._note(name, Table.open(None, save=self._path(name), seed=self._seed))

    def _resume_at_start(self, name: str) -> tuple[str, Table]:
        try:
            return self.resume(name)
        except Refusal as refusal:
            way_on = f"To play on without it, move it out of {self._folder}, or run `demigod hub SCENARIO --fresh`."
            raise Refusal(f"{refusal.for_gm}\n{way_on}") from None

    def _note(self, name: str, table: Table) -> tuple[str, Table]:
        try:
            self._store.set("game", name)
        except Refusal:
            table.close()
            raise
        self.notice = None
        return name, table

    def _note_edits(self, scenario: Scenario | Path, table: Table) -> None:
        with suppress(Refusal):  # a saved game does not need its file
            now = _read(scenario)
            if Path(now.name).name == Path(table.scenario.name).name and now.text != table.scenario.text:
                self.notice = f"{now.name} has changed since this game began. Start a new game to play the changes."

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}{SUFFIX}"

    def _unused_name(self, wish: str) -> str:
        stem = re.sub(r"\W+", "-", wish.lower())[:48].strip("-") or "game"
        name, number = stem, 1
        while self._path(name).exists():
            number += 1
            name = f"{stem}-{number}"
        return name


def _read(scenario: Scenario | Path) -> Scenario:
    return read_scenario(scenario) if isinstance(scenario, Path) else scenario


def _last_written(save: Path) -> float:
    """The latest commands of an open game are in SQLite's log beside it."""
    try:
        return max(save.stat().st_mtime, Path(f"{save}-wal").stat().st_mtime)
    except FileNotFoundError:
        return save.stat().st_mtime
