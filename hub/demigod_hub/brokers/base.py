"""What a hub asks of a broker, and who may do what on it."""

import base64
import hashlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from demigod_hub.addresses import LOOPBACK, listens_everywhere, own_addresses
from demigod_hub.store import Credentials, Store
from demigod_link import topics
from demigod_link.files import write_private
from demigod_link.provisioning import Address

HASH_ROUNDS = 101  # Mosquitto's own choice. Passwords are random and long, so more would add nothing.


class Account(NamedTuple):
    username: str
    password: str
    reads: tuple[str, ...]
    writes: tuple[str, ...]


class Endpoint(NamedTuple):
    host: str
    port: int
    tls: bool
    certificate: str | None

    def addresses(self) -> tuple[Address, ...]:
        return tuple(Address(host, self.port, self.tls) for host in own_addresses(self.host))

    def from_here(self) -> Address:
        host = ("::1" if self.host == "::" else LOOPBACK) if listens_everywhere(self.host) else self.host
        return Address(host, self.port, self.tls)


class Broker(Protocol):
    login: tuple[str, str] | None  # the hub's, where the broker's owner has chosen it
    notice: str | None  # what the GM should know
    can_eject: bool  # whether dropping an account disconnects that client, and no other

    def start(self, store: Store, accounts: Sequence[Account]) -> Endpoint | None:
        """None if there is no broker to be had; `notice` then says why."""

    def set_accounts(self, accounts: Sequence[Account]) -> None: ...

    def restart(self) -> None:
        """The hub has not got through for a long time."""

    def close(self) -> None: ...


def accounts_for(table: str, hub_password: str, props: Iterable[Credentials]) -> list[Account]:
    everything = (topics.everything(table),)
    return [Account(table, hub_password, everything, everything), *(_account(table, prop) for prop in props)]


def _account(table: str, prop: Credentials) -> Account:
    reads = topics.down(table, prop.name), topics.cues(table)
    return Account(topics.username(table, prop.name), prop.password, reads, (topics.up(table, prop.name),))


def write_mosquitto_accounts(folder: Path, accounts: Sequence[Account]) -> None:
    """Writes `passwords` and `acl`. Those of several tables can be joined end to end."""
    folder.mkdir(mode=0o700, exist_ok=True)
    write_private(folder / "acl", "".join(map(_acl_entry, accounts)))
    write_private(folder / "passwords", "".join(map(_password_entry, accounts)))


def _acl_entry(account: Account) -> str:
    lines = [f"user {account.username}"]
    lines += [f"topic readwrite {topic}" for topic in account.reads if topic in account.writes]
    lines += [f"topic read {topic}" for topic in account.reads if topic not in account.writes]
    lines += [f"topic write {topic}" for topic in account.writes if topic not in account.reads]
    return "\n".join(lines) + "\n\n"


def _password_entry(account: Account) -> str:
    salt = os.urandom(12)
    digest = hashlib.pbkdf2_hmac("sha512", account.password.encode(), salt, HASH_ROUNDS)
    return (
        f"{account.username}:$7${HASH_ROUNDS}${base64.b64encode(salt).decode()}${base64.b64encode(digest).decode()}\n"
    )
