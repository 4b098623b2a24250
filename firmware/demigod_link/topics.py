"""MQTT topics and user names. Tables and props have plain names, so no name can act as a wildcard."""

import re

from demigod_rules.core.errors import Refusal, quoted

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,31}")


def plain_name(word: str, what: str = "prop") -> str:
    name = word.strip().lower()
    if not _NAME.fullmatch(name):
        raise Refusal(f"{quoted(word)} cannot name a {what}: use up to 32 of a-z, 0-9, - and _, such as deck-1")
    return name


def up(table: str, prop: str) -> str:
    return f"demigod/{table}/props/{prop}/up"


def down(table: str, prop: str) -> str:
    return f"demigod/{table}/props/{prop}/down"


def cues(table: str) -> str:
    return f"demigod/{table}/cues"


def everything(table: str) -> str:
    return f"demigod/{table}/#"


def username(table: str, prop: str) -> str:
    """A hub logs in with its table's name alone, which no prop's name can equal."""
    return f"{table}.{prop}"
