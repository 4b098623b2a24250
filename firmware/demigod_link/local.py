"""A transport to a server in the same process: for solo, phones and the GM's panel."""

from demigod_link.server import Server
from demigod_link.transport import Receiver, Signal


class LocalTransport:
    """A prop that holds `seat` for as long as it is open."""

    direct = True

    def __init__(self, server: Server, name: str, seat: str) -> None:
        self._server = server
        self._name = name
        self._seat = seat

    def start(self, receive: Receiver) -> None:
        self._receive = receive
        self._server.admit(self._name, self._seat, direct=True)
        receive(Signal.CONNECTED)

    def send(self, payload: bytes) -> None:
        self._server.receive(self._name, payload, self._receive)

    def close(self) -> None:
        self._server.dismiss(self._name)
