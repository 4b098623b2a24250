"""Writes the props' two fonts to firmware/demigod_prop/draw/. Needs Debian's xfonts-base.

The small font is X11's 6x10 (public domain), squeezed to one 8-row page and made proportional.
The banner font is drawn here, as strokes.
"""

import gzip
import io
import unicodedata
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

SOURCE = Path("/usr/share/fonts/X11/misc/6x10.pcf.gz")
FOLDER = Path(__file__).parents[1] / "firmware/demigod_prop/draw"
RANGES = [(0x21, 0x7E), (0xA1, 0x17F), (0x218, 0x21B), (0x386, 0x3CE), (0x400, 0x45F), (0x490, 0x491)]
EXTRAS = "–—‘’“”„•…€™←→−≤≥"
# 6x10 draws its dots as small crosses, which read as plus signs on an OLED.
REDRAWN = {".": "4000", ":": "2400", ";": "806400", ",": "806000", "…": "400040004000", "·": "000800"}
LEGEND = "A line is a character and its columns in hex: a byte is 8 rows, with bit 0 on top."

# Each glyph is strokes through points on a grid 8 wide and 13 high, written as a column digit and a row in hex.
STROKES = {
    "A": "0c 02 20 70 7c, 07 77",
    "B": "00 50 72 74 56 78 7a 5c 0c 00, 06 56",
    "C": "70 20 02 0a 2c 7c",
    "D": "00 50 72 7a 5c 0c 00",
    "E": "70 20 02 0c 7c, 06 56",
    "F": "70 20 02 0c, 06 56",
    "G": "70 20 02 0a 2c 7c 76 46",
    "H": "00 0c, 70 7c, 06 76",
    "I": "00 40, 20 2c, 0c 4c",
    "J": "70 7a 5c 2c 0a",
    "K": "00 0c, 70 73 46 79 7c, 06 46",
    "L": "00 0a 2c 7c",
    "M": "0c 00 44 80 8c",
    "N": "0c 00, 01 78, 70 7c",
    "O": "20 70 7a 5c 0c 02 20",
    "P": "0c 00 50 72 75 57 07",
    "Q": "20 70 7a 5c 0c 02 20, 49 7c",
    "R": "0c 00 50 72 75 57 07, 37 7b 7c",
    "S": "70 20 02 06 76 7a 5c 0c",
    "T": "00 80, 40 4c",
    "U": "00 0a 2c 7c 70",
    "V": "00 08 4c 88 80",
    "W": "00 0c 48 8c 80",
    "X": "00 02 7a 7c, 70 72 0a 0c",
    "Y": "00 03 47 83 80, 47 4c",
    "Z": "00 70 72 09 0c 7c",
    "0": "20 50 72 7a 5c 2c 0a 02 20, 36 46",
    "1": "12 30 40 4c, 0c 7c",
    "2": "00 50 72 74 56 26 08 0c 7c",
    "3": "00 50 72 7a 5c 0c, 26 76",
    "4": "00 06 28 78, 70 7c",
    "5": "70 00 05 55 77 7a 5c 0c",
    "6": "60 20 02 0c 5c 7a 76 06",
    "7": "00 70 73 37 3c",
    "8": "20 70 7a 5c 0c 02 20, 06 76",
    "9": "1c 5c 7a 70 20 02 06 76",
    "!": "00 08, 0c 0c",
    "?": "00 50 72 74 38, 3c 3c",
    ".": "0c 0c",
    ":": "03 03, 09 09",
    "'": "00 03",
    "-": "06 46",
    "+": "06 66, 33 39",
    "/": "0c 50",
    "%": "0c 70, 01 11 12 02, 6a 7a 7b 6b",
}


def rows_of(image: Image.Image) -> list[list[bool]]:
    return [[bool(image.getpixel((x, y))) for x in range(image.width)] for y in range(image.height)]


def without_a_row(rows: list[list[bool]]) -> list[list[bool]]:
    """Drops the row that is most like the one above it."""

    def difference(index: int) -> int:
        return sum(a != b for a, b in zip(rows[index], rows[index - 1], strict=True))

    dropped = min(range(len(rows) - 1, 0, -1), key=difference)
    return rows[:dropped] + rows[dropped + 1 :]


def squeezed(rows: list[list[bool]]) -> list[list[bool]]:
    """Ten rows as eight: one goes from above the baseline, and one from a descender."""
    rows = without_a_row(rows[:8]) + rows[8:] if any(rows[0]) else rows[1:]
    return rows[:2] + without_a_row(rows[2:]) if any(rows[8]) else rows[:8]


def columns(rows: list[list[bool]]) -> list[int]:
    return [sum(row[x] << y for y, row in enumerate(rows)) for x in range(len(rows[0]))]


def small_font() -> dict[str, bytes]:
    font = ImageFont.truetype(io.BytesIO(gzip.decompress(SOURCE.read_bytes())), 10)

    def glyph(character: str) -> bytes:
        image = Image.new("1", (6, 10))
        ImageDraw.Draw(image).text((0, 0), character, font=font, fill=1)
        return bytes(columns(squeezed(rows_of(image))))

    missing = glyph("\u4e00")
    characters = [chr(code) for first, last in RANGES for code in range(first, last + 1)] + list(EXTRAS)
    glyphs = {each: glyph(each) for each in characters if unicodedata.category(each)[0] not in "CZ"}
    trimmed = {
        each: (drawn[:5] if each.isdecimal() else drawn.strip(b"\0")) + b"\0"
        for each, drawn in glyphs.items()
        if drawn != missing
    }
    return trimmed | {each: bytes.fromhex(drawn) for each, drawn in REDRAWN.items()}


def banner_glyph(strokes: str) -> bytes:
    lines = [[(int(point[0]), int(point[1], 16)) for point in stroke.split()] for stroke in strokes.split(",")]
    image = Image.new("1", (max(x for line in lines for x, _ in line) + 4, 16))
    for line in lines:
        for right, down in ((0, 1), (1, 1), (0, 2), (1, 2)):
            ImageDraw.Draw(image).line([(x + right, y + down) for x, y in line], fill=1)
    return b"".join(column.to_bytes(2, "little") for column in columns(rows_of(image)))


def write(name: str, credit: str, glyphs: dict[str, bytes]) -> None:
    lines = [f"{credit} Made by scripts/make_font.py. {LEGEND}", *(f"{c} {drawn.hex()}" for c, drawn in glyphs.items())]
    (FOLDER / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write("small.glyphs", "From the X11 misc-fixed 6x10 font, which is in the public domain.", small_font())
    banner = {character: banner_glyph(strokes) for character, strokes in STROKES.items()}
    write("banner.glyphs", "demigod's own banner font, at two bytes a column.", banner)
