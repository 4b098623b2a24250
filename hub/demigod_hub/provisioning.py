"""Makes a prop's demigod.toml from the data folder, whether or not a hub is running there."""

from collections.abc import Collection, Sequence

from demigod_hub.addresses import EVERYWHERE
from demigod_hub.brokers.base import Endpoint
from demigod_hub.certificate import own_certificate
from demigod_hub.store import Store
from demigod_link.provisioning import PORTS, Address, Provisioning
from demigod_rules.core.errors import Refusal, unknown


def known_seat(word: str, seats: Collection[str]) -> str:
    for seat in (word, word.strip().lower()):
        if seat in seats:
            return seat
    raise Refusal(unknown("seat", word, seats))


def provision(
    store: Store, name: str, seat: str | None = None, board: str | None = None, addresses: Sequence[Address] = ()
) -> Provisioning:
    """The same name gives the same password, until it is revoked."""
    prop = store.add_prop(name, board)
    if seat is not None:
        store.assign(prop.name, seat)
    endpoint = _last_endpoint(store)
    hub = tuple(addresses) or endpoint.addresses()
    return Provisioning(store.table_name, prop.name, prop.password, hub, endpoint.certificate, prop.board)


def _last_endpoint(store: Store) -> Endpoint:
    """Where the hub's broker was last, or else where `demigod hub` will put it."""
    if saved := store.get("endpoint"):
        return Endpoint(*saved)
    return Endpoint(EVERYWHERE, PORTS["mqtts"], True, own_certificate(store).pem)
