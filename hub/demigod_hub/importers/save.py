"""Opens a Chummer save, packed or not, within limits that a small Pi can bear."""

import lzma
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from demigod_rules.core.errors import Refusal

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 100
MAX_TAGS = 1_000_000
MAX_ATTRIBUTES = 100_000
MAX_GEAR = 20_000

NO_CHARACTER = "not a Chummer character (.chum5, .chum5lz or .chum)"
_LZMA_PROPERTIES = b"\x5d"


def open_save(data: bytes) -> Element:
    """The save's `character` element."""
    if data.startswith(_LZMA_PROPERTIES):
        data = _unpack(data)
    if len(data) > MAX_BYTES:
        raise Refusal(f"a character may be at most {MAX_BYTES // 2**20} MB, unpacked; remove some portraits")
    if not data.strip():
        raise Refusal(f"{NO_CHARACTER}: the file is empty")
    # Counted before the parser spends memory on them.
    if data.count(b"<") > MAX_TAGS or data.count(b"=") > MAX_ATTRIBUTES:
        raise Refusal(f"{NO_CHARACTER}: it has more than {MAX_TAGS:,} tags or {MAX_ATTRIBUTES:,} attributes")
    parser = DefusedXMLParser(target=_BoundedBuilder(), forbid_dtd=True)
    try:
        parser.feed(data)
        root: Element = parser.close()
    except DefusedXmlException:
        raise Refusal(f"{NO_CHARACTER}: it has a DOCTYPE, which Chummer never writes") from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refusal(f"{NO_CHARACTER}, or a damaged one: its XML cannot be read ({str(error)[:120]})") from None
    return root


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


class _BoundedBuilder(TreeBuilder):
    """Stops at the first element that shows the file to be no character, or too much of one."""

    def __init__(self) -> None:
        super().__init__()
        self._depth = self._gear = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        if not self._depth:
            _check_root(tag)
        self._depth += 1
        self._gear += tag == "gear"
        if self._depth > MAX_DEPTH:
            raise Refusal(f"{NO_CHARACTER}: it nests more than {MAX_DEPTH} deep")
        if self._gear > MAX_GEAR:
            raise Refusal(f"{NO_CHARACTER}: it has more than {MAX_GEAR:,} pieces of gear")
        return super().start(tag, {})  # nothing is read from attributes

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag)


def _check_root(tag: str) -> None:
    if tag == "characters":
        raise Refusal("this is Chummer's export, not a saved character; use the file that File > Save writes")
    if tag != "character":
        raise Refusal(f"{NO_CHARACTER}: it is some other XML")
