import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import tomlkit

from demigod_rules.core.errors import Refusal
from demigod_table.journal import SNAPSHOT_EVERY
from demigod_table.table import Table
from support.secrets import open_table


@pytest.fixture
def save(night_shift, tmp_path):
    with open_table(night_shift, save=tmp_path / "game.db") as table:
        for _ in range(40):
            table.run("gm wait 1s")
    return tmp_path / "game.db"


def playing(night_shift, save, **options):
    scenario = save.with_name("run.toml")
    scenario.write_text(tomlkit.dumps(night_shift), encoding="utf-8")
    command = [sys.executable, "-m", "demigod_cli", "play", scenario, "--json", "--save", save]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1, **options)


def ask(process, line):
    process.stdin.write(line + "\n")
    return json.loads(process.stdout.readline())


def test_every_answered_command_outlives_kill_9(night_shift, save):
    answered = 40
    for count in (1, 7, 30):
        with playing(night_shift, save) as process:
            for _ in range(count):
                answered += 1
                assert ask(process, "gm wait 1s")["time"] == answered
            process.kill()
    with Table.open(None, save) as table:
        assert table.game.world.time == answered


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")
def test_a_full_disk_refuses_the_command_and_play_goes_on_with_room(night_shift, save):
    import resource

    with playing(night_shift, save) as process:
        assert ask(process, "gm wait 1s")["time"] == 41
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        reply = ask(process, "gm wait 1s")
        assert (reply["ok"], reply["time"]) == (False, 41)
        assert "free some space" in reply["error"]
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert ask(process, "gm wait 1s")["time"] == 42
        process.kill()
    with Table.open(None, save) as table:
        assert table.game.world.time == 42


def test_a_long_game_resumes_from_its_snapshot_with_its_dice_and_undo(night_shift, tmp_path):
    def play_on(table):
        return [table.run(line).entry.get("rolls") for line in ["gm undo", "gm undo", "wren matrix-perception"]]

    with open_table(night_shift, save=tmp_path / "long.db") as saved, open_table(night_shift) as straight:
        for table in (saved, straight):
            for _ in range(SNAPSHOT_EVERY + 1):
                table.run("wren matrix-perception")
        saved.close()
        with Table.open(None, tmp_path / "long.db") as resumed:
            assert play_on(resumed) == play_on(straight)
            assert resumed.game.state() == straight.game.state()


def test_replies_are_recalled_across_undo_and_restart(save):
    with Table.open(None, save) as table:
        table.run("wren matrix-perception", "wren", "a")
        refusal = table.run("wren enter-host lab", "wren", "b").reply
        table.run("gm undo")
    with Table.open(None, save) as table:
        assert [table.recall("wren", name) for name in "abc"] == [{"ok": True}, refusal, None]
        assert table.recall("guard", "a") is None


def test_two_tables_cannot_open_one_save(save):
    with Table.open(None, save), pytest.raises(Refusal, match="open in another demigod"):
        Table.open(None, save)


def with_sql(statement):
    def harm(save):
        with closing(sqlite3.connect(save)) as database, database:
            database.execute(statement)

    return harm


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (with_sql("PRAGMA user_version = 99"), "newer demigod.*Upgrade"),
        (with_sql("PRAGMA application_id = 5"), "not a saved game"),
        (with_sql("UPDATE entries SET changes = '{' WHERE number = 3"), "damaged"),
        (with_sql("DELETE FROM entries WHERE number = 3"), "damaged"),
        (with_sql("DELETE FROM facts"), "damaged"),
        (with_sql("DROP TABLE facts"), "damaged"),
        (lambda save: save.write_bytes(save.read_bytes()[:9000]), "damaged"),
        (lambda save: save.write_text('rules = "sr5"\n' * 50), "not a saved game"),
        (lambda save: save.write_text("x"), "not a saved game"),
    ],
)
def test_a_save_that_cannot_be_read_is_never_overwritten(night_shift, save, harm, message):
    harm(save)
    before = save.read_bytes()
    with pytest.raises(Refusal, match=message):
        open_table(night_shift, save=save)
    assert save.read_bytes() == before
