import runpy
from pathlib import Path

from PIL import Image

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts/prop_pictures.py"))


def test_key_screens_match_the_pictures_in_the_manual():
    drawn = {name: SCRIPT["picture"](frame).tobytes() for name, frame in SCRIPT["scenes"]()}
    saved = {path.stem: Image.open(path).convert("RGB").tobytes() for path in SCRIPT["FOLDER"].glob("*.png")}
    changed = sorted(name for name in drawn.keys() | saved.keys() if drawn.get(name) != saved.get(name))
    assert not changed, "if that is meant, run scripts/prop_pictures.py and look at the new pictures"
