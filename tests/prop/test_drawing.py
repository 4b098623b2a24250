import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demigod_prop.cues import CUES
from demigod_prop.draw import films, font, lines

BOX = font.pixels("\u4e00")


@pytest.mark.parametrize("letter", "ŁóéÅñßøğ¥€Жω’")
def test_the_font_has_accents_and_other_alphabets(letter):
    assert font.pixels(letter) not in (BOX, b"")


def test_an_accent_shows():
    assert len({font.pixels(letter) for letter in "eéèêëEÉÈ"}) == 8


def test_a_letter_that_the_font_lacks_loses_its_accent():
    assert font.pixels("ệ") == font.pixels("e")


@given(st.text(max_size=200), st.sampled_from([128, 256]))
def test_any_text_makes_a_whole_frame(text, width):
    row, header = lines.row(width, text, lines.text(text[:9])), lines.header(width, text)
    assert len(row.pixels) == len(header.pixels) == width
    assert len(lines.frame([row, header, *lines.banner(width, text)], width)) == width * 8


@given(st.text(max_size=300), st.integers(20, 256))
def test_wrapping_loses_nothing(text, width):
    wrapped = font.wrapped(text, width)
    assert "".join("".join(wrapped).split()) == "".join(text.split())
    assert all(len(font.pixels(line)) <= width + 1 or len(line) == 1 for line in wrapped)


@pytest.mark.parametrize("width", [128, 256])
@pytest.mark.parametrize("name", [name for name, cue in CUES.items() if cue.film])
def test_no_film_flashes_more_than_three_times_a_second(name, width):
    film = CUES[name].film
    screen = lines.frame(
        [*lines.banner(width, "DAMAGE", hazard=True), *lines.paragraph("Some news. " * 30, width)], width
    )
    scene = films.Scene(screen, screen[::-1], "CONVERGENCE")
    frames = [film.draw(scene, number).flattened() for number in range(film.frames)]
    assert {len(frame) for frame in frames} == {width * 8}
    lit = [int.from_bytes(frame).bit_count() / (width * 64) for frame in frames]
    flashes = [after - before > 0.1 for before, after in zip(lit, lit[1:], strict=False)]  # noqa: RUF007
    each_second = round(1 / film.frame_seconds)
    assert max(sum(flashes[start : start + each_second]) for start in range(len(flashes))) <= 3


def test_the_first_frame_needs_no_heavy_import():
    code = "import sys, demigod_prop.main; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"PIL", "gpiozero", "paho", "sqlite3", "demigod_rules.core.rules"} & set(imported)
