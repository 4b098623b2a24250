"""Plays the demo in Chromium up to an opened lock, and writes docs/images/simulation.png."""

import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from support.browser import CHROMIUM, launched  # noqa: E402
from support.simulation import OnPage, Running  # noqa: E402

STEPS = [
    ("Halcyon Labs", "Hack"),
    ("Halcyon Labs", "Enter host"),
    ("Trial results", "Hack"),
    ("Trial results", "Read file"),
    ("Maglock", "Hack"),
    ("Maglock", "Open or use"),
]
WHISPER = 'gm message anvil text="Boots in the stairwell. Two guards, maybe three."'
SETTLE_MS = 1500


def play(page) -> None:
    deck, door = OnPage(page, "Wren").shows("> "), OnPage(page, "Maglock")
    door.button("Plug in cable").click()
    deck.shows("DONE")
    for target, action in STEPS:
        while not deck.attempt(target, action):
            pass
    door.shows("OPEN")
    page.get_by_role("textbox", name="Command").fill(WHISPER)
    page.keyboard.press("Enter")
    OnPage(page, "Anvil").shows("Boots")
    deck.press("Back").choose("Lobby camera")
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_timeout(SETTLE_MS)


def main() -> None:
    chromium = next(filter(None, map(shutil.which, CHROMIUM)), None) or sys.exit("Chromium is not installed")
    with Running("sim", "--no-browser", "--port", 0, "--seed", 1) as running, launched(chromium) as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        page.goto(running.url)
        play(page)
        page.screenshot(path=ROOT / "docs/images/simulation.png")


if __name__ == "__main__":
    main()
