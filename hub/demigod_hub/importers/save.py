"""Opens a Chummer save, packed or not, within limits that a small Pi can bear."""

import contextlib
import lzma
from collections.abc import Iterator
from typing import cast
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from demigod_rules.core.errors import Refusal

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 100
MAX_ELEMENTS = 600_000

NO_CHARACTER = "not a Chummer character (.chum5, .chum5lz or .chum)"
_CHUNK = 2**20
_LZMA_PROPERTIES = b"\x5d"


def open_save(data: bytes) -> Element:
    """The save's `character` element."""
    if data.startswith(_LZMA_PROPERTIES):
        data = _unpack(data)
    if len(data) > MAX_BYTES:
        raise Refusal(f"a character may be at most {MAX_BYTES // 2**20} MB, unpacked; remove some portraits")
    if not data.strip():
        raise Refusal(f"{NO_CHARACTER}: the file is empty")
    try:
        _check_opening(data)
        return _parse(data)
    except DefusedXmlException:
        raise Refusal(f"{NO_CHARACTER}: it has a DOCTYPE, which Chummer never writes") from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refusal(f"{NO_CHARACTER}, or a damaged one: its XML cannot be read ({str(error)[:120]})") from None


def _unpack(data: bytes) -> bytes:
    # The header may ask for a 128 MiB dictionary, but none larger than the output is ever looked at.
    dictionary = min(int.from_bytes(data[1:5], "little"), MAX_BYTES)
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_ALONE, memlimit=2 * MAX_BYTES)
    try:
        unpacked = unpacker.decompress(data[:1] + dictionary.to_bytes(4, "little") + data[5:], MAX_BYTES + 1)
    except lzma.LZMAError:
        raise Refusal(f"{NO_CHARACTER}, or a damaged one: it cannot be unpacked") from None
    if not unpacker.eof and len(unpacked) <= MAX_BYTES:
        raise Refusal(f"{NO_CHARACTER}, or a damaged one: it is cut short")
    return unpacked


class _RootReached(Exception):
    pass


class _StopAtRoot:
    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "characters":
            raise Refusal("this is Chummer's export, not a saved character; use the file that File > Save writes")
        if tag != "character":
            raise Refusal(f"{NO_CHARACTER}: it is some other XML")
        raise _RootReached


def _check_opening(data: bytes) -> None:
    """Entities can only be declared before the root, so defusedxml reads that far and the C parser the rest."""
    with contextlib.suppress(_RootReached):
        DefusedXMLParser(target=_StopAtRoot(), forbid_dtd=True).feed(data)


def _parse(data: bytes) -> Element:
    depth = count = 0
    for event, element in _events(data):
        if event == "end":
            depth -= 1
            root = element
            continue
        depth += 1
        count += 1
        if depth > MAX_DEPTH:
            raise Refusal(f"{NO_CHARACTER}: it nests more than {MAX_DEPTH} deep")
        if count > MAX_ELEMENTS:
            raise Refusal(f"{NO_CHARACTER}: it has more than {MAX_ELEMENTS:,} elements")
    return root


def _events(data: bytes) -> Iterator[tuple[str, Element]]:
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    for start in range(0, len(data), _CHUNK):
        parser.feed(data[start : start + _CHUNK])
        yield from cast("Iterator[tuple[str, Element]]", parser.read_events())
    parser.close()
    yield from cast("Iterator[tuple[str, Element]]", parser.read_events())
