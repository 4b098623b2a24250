import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest

from demigod_hardware.header import header_pin
from demigod_hardware.profile import board_names, board_path, load_board

REPO = Path(__file__).parents[2]
BUILD = REPO / "hardware/build"


def test_the_build_sheets_and_diagrams_match_the_profiles(tmp_path):
    profiles = [shutil.copy(board_path(name), tmp_path) for name in board_names()]
    subprocess.run([sys.executable, BUILD / "generate.py", *profiles], check=True)
    fresh = {path.name: path.read_text(encoding="utf-8") for path in tmp_path.iterdir() if path.suffix != ".toml"}
    kept = {path.name: path.read_text(encoding="utf-8") for path in (BUILD / "boards").iterdir()}
    assert kept == fresh, "run python hardware/build/generate.py"


@pytest.mark.parametrize("name", board_names())
def test_a_diagram_tags_every_pin(name):
    words = set(ElementTree.parse(BUILD / f"boards/{name}.svg").getroot().itertext())
    assert words >= {f"pin {header_pin(gpio)} · GPIO{gpio}" for _, gpio in load_board(name).pins()}


def test_the_profiles_in_the_manual_load(tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", (REPO / "docs/boards.md").read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    for text in examples:
        (tmp_path / "example.toml").write_text(text, encoding="utf-8")
        assert load_board(tmp_path / "example.toml").role == tomllib.loads(text)["role"]


def openscad(program, output, **settings):
    defines = [f"-D{name}={value}" for name, value in settings.items()]
    command = [program, "--hardwarnings", *defines, "-o", output, BUILD / "case/case.scad"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("model", "part", "extent"), [("deck", "lid", [170, 100, 4.4]), ("commlink", "tray", [90, 124, 38.4])]
)
def test_the_case_is_one_solid_that_lies_on_the_bed(installed, tmp_path, model, part, extent):
    done = openscad(installed("openscad"), tmp_path / "part.stl", model=f'"{model}"', part=f'"{part}"')
    assert done.returncode == 0, done.stderr
    assert re.search(r"Volumes:\s+2\b|Genus", done.stderr)  # the solid, and the space around it
    corners = [
        map(float, line) for line in re.findall(r"vertex (\S+) (\S+) (\S+)", (tmp_path / "part.stl").read_text())
    ]
    axes = list(zip(*corners, strict=True))
    assert [min(axis) for axis in axes] == pytest.approx([0, 0, 0], abs=0.01)
    assert [max(axis) for axis in axes] == pytest.approx(extent, abs=0.01)


@pytest.mark.parametrize(("size", "fits"), [("[170,100]", True), ("[130,100]", False)])
def test_the_case_says_when_a_wide_display_does_not_fit(installed, tmp_path, size, fits):
    wide = {"window": "[79,22]", "oled_board": "[101,34]", "bar": "[0,0]"}
    done = openscad(installed("openscad"), tmp_path / "case.csg", deck_size=size, **wide)
    assert ("the OLED runs into the button" not in done.stderr) == fits


def test_the_code_in_the_manual_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", (REPO / "docs/boards.md").read_text(encoding="utf-8"), re.DOTALL)[1], {})
    assert capsys.readouterr().out == "select True\nselect False\n"
