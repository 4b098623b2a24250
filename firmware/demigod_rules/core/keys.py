"""How an icon class declares the keys that scenarios and `gm set` may write."""

from typing import Any, NamedTuple

from demigod_rules.core.forms import Form

GM = "gm"  # the id, and type, of the icon that holds the top-level keys and the clock
PERSONA, HOST, DEVICE, FILE = "persona", "host", "device", "file"
TABLES = {"personas": PERSONA, "hosts": HOST, "devices": DEVICE, "files": FILE}
ANY = (PERSONA, HOST, DEVICE, FILE)

Types = str | tuple[str, ...]


def as_types(types: Types) -> tuple[str, ...]:
    return (types,) if isinstance(types, str) else types


class Key(NamedTuple):
    default: Any
    form: Form
    on: tuple[str, ...]
    help: str
    required: bool
    state: bool  # changes in play, so a form for preparing a run leaves it out


class Declared:
    """One name's keys. `key(...) | key(...)` gives a name another default or form on other types."""

    def __init__(self, *keys: Key) -> None:
        self.keys = keys

    def __or__(self, other: "Declared") -> "Declared":
        return Declared(*self.keys, *other.keys)


def key(default: Any, form: Form, on: Types, help: str, *, required: bool = False) -> Any:
    return Declared(Key(default, form, as_types(on), help, required, False))


def state(default: Any, form: Form, on: Types, help: str) -> Any:
    return Declared(Key(default, form, as_types(on), help, False, True))
