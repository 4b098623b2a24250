"""The `demigod-prop` command. It imports next to nothing until the first frame is on the screen."""

import argparse
import gc
import os
import signal
import sys
import time
from collections.abc import Sequence
from importlib import util
from pathlib import Path

from demigod_hardware.board import Board
from demigod_hardware.profile import load_board
from demigod_hardware.rig import Rig
from demigod_prop.config import Config
from demigod_prop.draw import boot, lines
from demigod_rules.core.errors import Refusal

DEFAULT_BOARD = "cyberdeck"
READING_SECONDS = 10  # how long a service shows why it cannot start, before systemd tries again
COLLECT_AFTER = 20_000  # new objects; at Python's 700, the collector walks every import over and over
_ABOUT = "Runs a prop: a cyberdeck, a commlink, a target or the GM's panel."
_EXAMPLES = """examples:
  demigod-prop                           join the table that demigod.toml names
  demigod-prop --solo sr5                play that ruleset's demo alone, with no hub
  demigod-prop --solo sr5 --mock         the same in this terminal, with no hardware
  demigod-prop selftest --board commlink try each part, and name the wire to check
"""


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(COLLECT_AFTER)
    _put_off_pillow()
    arguments = _parser().parse_args(argv)
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the display is switched off
    try:
        return _run(arguments)
    except Refusal as refusal:
        print(f"demigod-prop: {refusal.for_gm}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        signal.signal(signal.SIGTERM, before)


def _put_off_pillow() -> None:
    """luma imports Pillow, which a prop never calls. Left unloaded until used, it saves a prop 2 MB."""
    import PIL

    for name in ("Image", "ImageChops", "ImageDraw", "ImageFont"):
        if f"PIL.{name}" not in sys.modules and (spec := util.find_spec(f"PIL.{name}")) and spec.loader:
            spec.loader = util.LazyLoader(spec.loader)
            module = sys.modules[spec.name] = util.module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(PIL, name, module)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "demigod-prop", description=_ABOUT, epilog=_EXAMPLES, formatter_class=_Help, allow_abbrev=False
    )
    add = parser.add_argument
    add("job", nargs="?", choices=["selftest"], help="walk through each part of the board, and play no game")
    add(
        "--board",
        metavar="NAME|FILE",
        help="cyberdeck, cyberdeck-wide, commlink, target, gm-panel or a profile of your own "
        f"(default: the one in demigod.toml, or {DEFAULT_BOARD})",
    )
    add(
        "--config",
        metavar="FILE",
        type=Path,
        help="from `demigod provision` (default: demigod.toml in /boot/firmware or the data folder)",
    )
    add(
        "--data",
        metavar="DIR",
        type=Path,
        help="for settings and solo games (default: $STATE_DIRECTORY, or ~/.local/state/demigod-prop)",
    )
    add(
        "--solo",
        metavar="SCENARIO",
        help="run the whole table on this prop: a scenario file, or a ruleset's name for its demo",
    )
    add("--cable", metavar="PORT", help="the serial port of the cable jack (default: the board's; none with --mock)")
    add("--mock", action="store_true", help="use no hardware: type the buttons' names, and see the screen here")
    return parser


class _Help(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=100)  # asking the terminal would import shutil before the first frame


def _run(arguments: argparse.Namespace) -> int:
    config = Config(arguments.config, arguments.data)
    board = load_board(arguments.board or config.board() or DEFAULT_BOARD)
    with _rig(board, mock=arguments.mock) as rig:
        if arguments.job == "selftest":
            from demigod_prop.selftest import selftest

            return 0 if selftest(rig, arguments.cable or rig.cable_port()) else 1
        _show(rig, "Booting")
        from demigod_prop.service import serve

        try:
            serve(rig, config, arguments.solo, arguments.cable or rig.cable_port(), mock=arguments.mock)
        except Refusal as refusal:
            if "NOTIFY_SOCKET" in os.environ and not arguments.mock:  # nobody is watching standard error
                _show(rig, str(refusal))
                time.sleep(READING_SECONDS)
            raise
    return 0


def _rig(board: Board, *, mock: bool) -> Rig:
    if mock:
        from demigod_hardware.mock import MockRig

        return MockRig(board)
    from demigod_hardware.pi import PiRig

    return PiRig(board)


def _show(rig: Rig, words: str) -> None:
    display = rig.open_display()
    display.show(lines.frame(boot.boot_screen(rig.board.width, boot.DISPLAY, words), rig.board.width))
    display.flush()
