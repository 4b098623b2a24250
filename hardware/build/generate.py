"""Writes a build sheet (parts, pins) and a wiring diagram for each board profile.

python hardware/build/generate.py                 the shipped boards, into hardware/build/boards
python hardware/build/generate.py mine.toml       your own, beside its file
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from diagram import diagram
from shopping import battery_hours, items

from demigod_hardware.board import Board
from demigod_hardware.profile import board_names, load_board
from demigod_hardware.wiring import header_pins, wiring
from demigod_rules.core.errors import Refusal

SHEETS = Path(__file__).with_name("boards")


def sheet(board: Board) -> str:
    lines = [
        f"# Build sheet: {board.name}",
        "",
        "Made from the board profile by `hardware/build/generate.py`. Nobody has built this from real parts yet.",
        "",
        f"![Wiring of the {board.name}]({board.name}.svg)",
        "",
        *_parts(board),
        "",
        *_pins(board),
    ]
    return "\n".join(lines) + "\n"


def _parts(board: Board) -> Iterator[str]:
    yield from ("## Parts", "", "| Part | Count | Estimated US$ |", "|---|--:|--:|")
    needed = items(board)
    for item in needed:
        yield f"| {item.name} | {item.count} | {item.dollars * item.count:.2f} |"
    yield f"| **Total** | | **about {sum(item.dollars * item.count for item in needed):.0f}** |"
    yield ""
    yield (
        f"Battery, estimated and not measured: about {battery_hours(board):.0f} hours. That assumes "
        f"{sum(item.milliamps for item in needed):.0f} mA at 5 V, and that 80% of the bank's 18.5 Wh reaches the Pi."
    )


def _pins(board: Board) -> Iterator[str]:
    yield from ("## Pins", "", "| Part | Terminal | Through | Signal | Header pin |", "|---|---|---|---|---|")
    parts = wiring(board).values()
    for part in parts:
        for wire in part.wires:
            pins = ", ".join(map(str, header_pins(wire)))
            yield f"| {part.title} | {wire.terminal} | {wire.via} | {wire.pin_name} | {pins} |"
    yield ""
    yield from (f"- **{part.title}:** {part.hint}" for part in parts)


def write(board: Board, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for suffix, text in ((".md", sheet(board)), (".svg", diagram(board))):
        path = folder / f"{board.name}{suffix}"
        path.write_text(text, encoding="utf-8", newline="\n")
        print(path)


if __name__ == "__main__":
    try:
        for profile in sys.argv[1:] or board_names():
            write(load_board(profile), SHEETS if profile in board_names() else Path(profile).parent)
    except Refusal as refusal:
        sys.exit(str(refusal))
