"""Worked cases: a base `[scenario]`, then each `[[case]]` with `name`, `covers`, optional `change` and `steps`.

A step is `{ do = "command", expect = { "path.in.the.reply" = value } }`, played by `demigod play --json`. It must be
`ok` unless it expects otherwise. `#` in a path is a list's length. What is absent equals zero, false, empty or "none".
"""

import copy
import json
import tomllib
from pathlib import Path

import tomlkit
from click.testing import CliRunner

from demigod_cli.main import main

FOLDER = Path(__file__).parents[1] / "rules" / "cases"


def all_cases():
    for file in sorted(FOLDER.glob("*.toml")):
        cases = tomllib.loads(file.read_text(encoding="utf-8"))
        for case in cases["case"]:
            yield file.stem, cases["scenario"], case


def changed(scenario, changes):
    """A copy of a scenario, with values set by dotted path."""
    scenario = copy.deepcopy(scenario)
    for path, value in changes.items():
        *parents, key = path.split(".")
        table = scenario
        for name in parents:
            table = table.setdefault(name, {})
        table[key] = value
    return scenario


def play(folder, scenario, lines, *options):
    """What `demigod play` prints."""
    file = folder / "scenario.toml"
    file.write_text(tomlkit.dumps(scenario), encoding="utf-8")
    arguments = ["play", str(file), "--seed", "1", *options]
    result = CliRunner().invoke(main, arguments, input="\n".join(lines), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def replies(folder, scenario, lines):
    return [json.loads(line) for line in play(folder, scenario, lines, "--json").splitlines()]


def look_up(reply, path):
    for name in path.split("."):
        if name == "#":
            return len(reply or [])
        if isinstance(reply, list):
            reply = reply[int(name)] if int(name) < len(reply) else None
        else:
            reply = reply.get(name) if isinstance(reply, dict) else None
    return reply


def matches(got, expected):
    if got is None:
        return not expected or expected == "none"
    if isinstance(expected, list) and isinstance(got, list) and all(isinstance(item, str) for item in expected + got):
        return sorted(got) == sorted(expected)
    return got == expected
