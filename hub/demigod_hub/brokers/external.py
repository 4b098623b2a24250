"""Someone else's broker. The hub exports its accounts, for that broker's owner to load."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from demigod_hub.brokers.base import Account, Endpoint, write_mosquitto_accounts
from demigod_hub.store import Store
from demigod_link.provisioning import Address, tidy_certificate
from demigod_rules.core.errors import Refusal

MAX_CERTIFICATE = 16_000  # bytes: it must fit in a provisioning file


class External:
    """With no `certificate`, TLS trusts the system's authorities. The URL may hold the hub's `user:password@`."""

    can_eject = False

    def __init__(self, url: str, certificate: Path | None = None) -> None:
        self._address = Address.parse(url)
        self._certificate = _read_certificate(certificate) if certificate else None
        parts = urlsplit(url if "://" in url else f"//{url}")
        self.login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
        self.notice: str | None = None

    def start(self, store: Store, accounts: Sequence[Account]) -> Endpoint:
        self._folder = store.folder / "broker"
        self.set_accounts(accounts)
        self.notice = (
            f"The broker at {self._address} needs this table's passwords and acl files from {self._folder}, "
            "and again after each provision or revoke."
        )
        return Endpoint(*self._address, self._certificate)

    def set_accounts(self, accounts: Sequence[Account]) -> None:
        write_mosquitto_accounts(self._folder, accounts)

    def restart(self) -> None:
        """That is up to its owner."""

    def close(self) -> None:
        """It runs on."""


def _read_certificate(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_CERTIFICATE:
            raise Refusal(f"is larger than {MAX_CERTIFICATE:,} bytes; give the broker's own certificate or authority")
        return tidy_certificate(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError, Refusal) as error:
        raise Refusal(f"{path}: {error}") from None
