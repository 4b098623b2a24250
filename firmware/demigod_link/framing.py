"""Frames for a serial line: COBS between zero bytes, with a CRC-32. Noise and half frames are dropped."""

import zlib
from collections.abc import Iterator
from enum import Enum

from cobs import cobs

from demigod_link.messages import MAX_DOWN

MAX_FRAME = MAX_DOWN + 1000
WORTH_COMPRESSING = 200


class Kind(bytes, Enum):
    """Each kind goes one way only, so a jack that hears its own echo has nothing to act on."""

    HUB = b"H"  # hub: I am here; the body is a challenge
    LOGIN = b"L"  # prop: its name, a space, and its proof
    WELCOME = b"W"  # hub: the challenge that was met
    REFUSED = b"R"
    UP = b"U"  # prop: a message
    DOWN = b"D"  # hub: a message
    TARGET = b"T"  # target: I am here; the body is its id
    VIEW = b"V"  # solo deck: the target's view
    FILE = b"F"  # hub: a demigod.toml
    TAKEN = b"K"
    BUSY = b"B"


_KINDS = {kind.value: kind for kind in Kind}


def frame(kind: Kind, body: bytes = b"") -> bytes:
    """A kind in lower case says that the body is compressed, which a line at 115200 baud repays."""
    content = kind.lower() + zlib.compress(body) if len(body) > WORTH_COMPRESSING else kind + body
    return b"\0%s\0" % cobs.encode(content + zlib.crc32(content).to_bytes(4))


class Deframer:
    def __init__(self) -> None:
        self._partial = b""

    def feed(self, data: bytes) -> Iterator[tuple[Kind, bytes]]:
        *whole, rest = (self._partial + data).split(b"\0")
        self._partial = rest if len(rest) <= MAX_FRAME else b""
        return filter(None, map(_unframe, whole))


def _unframe(encoded: bytes) -> tuple[Kind, bytes] | None:
    try:
        decoded = cobs.decode(encoded)
        content, checksum = decoded[:-4], decoded[-4:]
        kind = _KINDS.get(content[:1].upper())
        if kind is None or zlib.crc32(content) != int.from_bytes(checksum):
            return None
        if content[:1].isupper():
            return kind, content[1:]
        inflater = zlib.decompressobj()
        body = inflater.decompress(content[1:], MAX_FRAME)
        return (kind, body) if inflater.eof else None
    except (cobs.DecodeError, zlib.error):
        return None
