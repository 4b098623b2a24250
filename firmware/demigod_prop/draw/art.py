"""Small pictures, one page high. Each is written as its rows, from the top."""

from functools import cache


def sprite(rows: str) -> bytes:
    """With a blank column after it, like a letter."""
    columns = zip(*rows.split(), strict=True)
    return bytes(sum(1 << y for y, dot in enumerate(column) if dot == "#") for column in columns) + b"\0"


ICONS = {
    "host": sprite("...#... ..###.. .##.##. ##...## .##.##. ..###.. ...#..."),
    "persona": sprite("..###.. ..###.. ..###.. ....... .#####. ####### #######"),
    "device": sprite(".#.#.#. ####### .#...#. ##.#.## .#...#. ####### .#.#.#."),
    "file": sprite("####... #..##.. #..###. #....#. #.##.#. #....#. ######."),
    "ic": sprite(".#####. ####### #..#..# #..#..# ###.### .#####. .#.#.#."),
    "other": sprite("...#... .#.#.#. ..###.. ####### ..###.. .#.#.#. ...#..."),
    "actions": sprite("....##. ...##.. ..##... .#####. ...##.. ..##... .##...."),
    "messages": sprite("....... ####### ##...## #.#.#.# #..#..# #.....# #######"),
    "status": sprite("......# ......# ....#.# ....#.# ..#.#.# #.#.#.# #.#.#.#"),
    "system": sprite("...#... .#.#.#. #..#..# #..#..# #.....# .#...#. ..###.."),
    "switch": sprite("....#.. ######. ....#.. ....... ..#.... .###### ..#...."),
    "clock": sprite("..###.. .#.#.#. #..#..# #..##.# #.....# .#...#. ..###.."),
    "info": sprite("...#... ....... ..##... ...#... ...#... ...#... ..###.."),
    "off": sprite("....... .#####. .#...#. .#...#. .#...#. .#####. ......."),
    "on": sprite("....... .#####. .#####. .#####. .#####. .#####. ......."),
}

CURSOR = sprite("#... ##.. .##. ..## .##. ##.. #...")
MORE_ABOVE = sprite("..... ..#.. .###. #####")
MORE_BELOW = sprite("..... ..... ..... ##### .###. ..#..")
WARNING = sprite("...#... ..###.. ..#.#.. .##.##. .#####. ###.### #######")
MUTED = sprite("..#.... .##.... ###.#.# ###..#. ###.#.# .##.... ..#....")
BUSY = sprite("##### .#.#. .#.#. ..#.. .#.#. .###. #####")
CABLE = sprite(".#.#. .#.#. ##### ##### .###. ..#.. ..#..")
PIP = sprite("..... ..#.. .###. ##### .###. ..#..")
NO_PIP = sprite("..... ..... ..... ..#..")
TAB_EDGE = bytes([0x7F, 0x3F, 0x1F, 0x0F, 0x07, 0x03, 0x01])

_PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}


@cache
def die(face: int, *, hit: bool) -> bytes:
    """A hit is a solid die, and a miss only its pips on a line."""
    columns = bytearray(7)
    for place in map(int, _PIPS[face]):
        columns[1 + place % 3 * 2] |= 2 << place // 3 * 2
    if hit:
        return bytes(column ^ 0x7F for column in columns) + b"\0"
    return bytes(column | 0x80 for column in columns) + b"\0"
