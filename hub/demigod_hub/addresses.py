"""Where others can reach this machine. Found from its own interfaces, with nothing sent."""

import socket
from ipaddress import ip_address

import ifaddr

from demigod_rules.core.errors import Refusal

EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"


def listens_everywhere(bind: str) -> bool:
    return bind in (EVERYWHERE, "::", "")


def own_addresses(bind: str) -> list[str]:
    """Hosts for a server that listens on `bind`. The `.local` name comes last, and outlasts a changed address."""
    if not listens_everywhere(bind):
        return [bind]
    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    hosts = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return [*hosts, f"{socket.gethostname().partition('.')[0].lower()}.local"]


def free_port(bind: str, port: int) -> int:
    """`port` if a broker can listen on it, or any free one for 0."""
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    try:
        with socket.create_server((bind, port), family=family) as trial:
            return int(trial.getsockname()[1])
    except (OSError, OverflowError) as error:
        raise Refusal(
            f"cannot listen for props on {bind} port {port}: {error}. "
            "Stop the broker that is there, or choose another with --mqtt-port or --bind"
        ) from None
