"""What hub and props say to each other: small JSON objects with a version and a type. See docs/protocol.md."""

import json
from typing import Any

VERSION = 1

HEARTBEAT = 1.0  # seconds between a prop's hellos
CUT_OFF = 3.0  # silence after which each side counts the other as gone
PRESS_LIFE = 5.0  # the age of a ticket past which its command is stale
CUE_LIFE = 2.5  # news that is older comes without its cue

MAX_LINE = 2000  # characters in a command line
MAX_UP = 10_000  # bytes in a message from a prop
MAX_DOWN = 60_000  # bytes in a message from the hub
SNAPSHOT_PART = 8000  # characters

Message = dict[str, Any]

_NONE = type(None)
_FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "hello": {
        "n": (int,),
        "session": (str, _NONE),
        "seat": (str, _NONE),
        "rev": (int, _NONE),
        "fetch": (int, _NONE),
        "part": (int, _NONE),
    },
    "command": {"id": (str,), "line": (str,), "session": (str,), "seat": (str,), "rev": (int,), "ticket": (int,)},
    "beat": {"n": (int,), "session": (str,), "ticket": (int,), "seat": (str, _NONE), "kind": (str, _NONE)},
    "snapshot": {"session": (str,), "seat": (str,), "rev": (int,), "part": (int,), "parts": (int,), "text": (str,)},
    "update": {
        "session": (str,),
        "seat": (str,),
        "rev": (int,),
        "view": (dict, _NONE),
        "news": (list, _NONE),
        "rolls": (list, _NONE),
        "result": (dict, _NONE),
        "reply": (dict, _NONE),
    },
    "reply": {"session": (str,), "rev": (int,), "reply": (dict,)},
    "poke": {},
    "cue": {"id": (str,), "cue": (str,)},
}

to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


class BadMessage(ValueError):
    """Bytes that are no message of this protocol."""


class WrongVersion(BadMessage):
    """A message from a release that speaks another version."""


def encode(kind: str, /, **fields: Any) -> bytes:
    return to_json({"v": VERSION, "type": kind, **fields}).encode(errors="replace")


def parse_object(text: bytes | str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise BadMessage("not JSON") from None
    if not isinstance(value, dict):
        raise BadMessage("not a JSON object")
    return value


def decode(payload: bytes, limit: int) -> Message:
    """A message whose known fields have the right types. Unknown fields are left for later releases."""
    if len(payload) > limit:
        raise BadMessage(f"longer than {limit} bytes")
    message = parse_object(payload)
    version, kind = message.get("v"), message.get("type")
    if type(version) is int and version != VERSION:
        raise WrongVersion(f"version {version}")
    if version != VERSION or not isinstance(kind, str) or kind not in _FIELDS:
        raise BadMessage("no version, or no known type")
    for name, types in _FIELDS[kind].items():
        if type(message.setdefault(name, None)) not in types:
            raise BadMessage(f"{kind} has a bad {name}")
    return message


def without_cues(news: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The words of news that comes too late for light and sound."""
    return [{key: value for key, value in item.items() if key != "cue"} for item in news if item.get("text")]
