"""`demigod hub` on Mosquitto and four `demigod-prop` processes on mock pins, played with their buttons."""

import json
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from support.links import PtyCable
from support.simulation import DEMIGOD, PATIENCE, RUN, Running


class PropProcess:
    def __init__(self, folder, *options):
        command = [sys.executable, "-m", "demigod_prop", "--mock", "--data", folder, *options]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
        self.states = [{"text": ""}]
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self.states.append(json.loads(line))

    def close(self):
        self.process.kill()
        self.process.wait()

    @property
    def text(self):
        return self.states[-1]["text"]

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up at {self.states[-1]}"
            time.sleep(0.01)

    def shows(self, pattern):
        self.until(lambda: re.search(pattern, self.text, re.MULTILINE))

    def howled(self):
        return any(state["tone"] and any(state["light"]) for state in self.states if "CONVERGENCE" in state["text"])

    def press(self, key):
        before = self.text
        self.process.stdin.write(f"{key}\n")
        self.until(lambda: self.text != before)

    def choose(self, label):
        self.shows("^> ")
        for _ in range(30):
            if re.search(f"^> .*{label}", self.text, re.MULTILINE):
                return self.press("select")
            self.press("down")
        raise AssertionError(f"no {label} in {list(dict.fromkeys(state['text'] for state in self.states))}")


def gm(console, line):
    url = urlsplit(console)
    body, token = json.dumps({"line": line}).encode(), {"Authorization": f"Bearer {url.fragment}"}
    with build_opener(ProxyHandler({})).open(Request(f"http://{url.netloc}/api/command", body, token)) as response:
        assert "Refused" not in response.headers, response.read()


@pytest.mark.parametrize("deck_cable_to", ["target", "hub"])
def test_a_table_of_processes_plays_to_an_opened_lock_and_to_convergence(tmp_path, installed, deck_cable_to):
    installed("mosquitto")
    pytest.importorskip("tty", reason="this system has no pseudo-terminals")
    (tmp_path / "run.toml").write_text(RUN.text + "[personas.lux]\n")
    with ExitStack() as stack:
        near, far = stack.enter_context(closing(PtyCable())).ends
        ports = {"wren": ["--cable", near], "door" if deck_cable_to == "target" else "hub": ["--cable", far]}
        options = ["--bind", "127.0.0.1", "--port", 0, "--mqtt-port", 0, "--data", "hub", "--seed", 1]
        console = stack.enter_context(Running("hub", "run.toml", *options, *ports.get("hub", []), cwd=tmp_path)).url

        def start(seat, board):
            file = tmp_path / f"{seat}.toml"
            provision = [*DEMIGOD, "provision", seat, "--board", board, "--data", "hub", "--out", file]
            subprocess.run(provision, cwd=tmp_path, check=True, capture_output=True)
            if seat == "wren" and deck_cable_to == "hub":
                file.write_text(re.sub(r"(?m)^hub = .*", "", file.read_text()))  # no Wi-Fi
            return stack.enter_context(closing(PropProcess(tmp_path / seat, "--config", file, *ports.get(seat, []))))

        door, deck = start("door", "target"), start("wren", "cyberdeck")
        commlinks = [start(seat, "commlink") for seat in ("brick", "lux")]
        door.shows("LOCKED")
        if deck_cable_to == "target":
            deck.shows("Direct line to Maglock")
            deck.press("back")
        for prop in (deck, *commlinks):
            prop.shows("^> ")
        assert not door.states[-1]["lock_open"]

        deck.choose("Maglock")
        deck.choose("Hack on the fly")
        deck.shows("dice ")
        deck.shows("marks? on Maglock")
        deck.press("select")
        deck.choose("Open")
        door.until(lambda: door.states[-1]["lock_open"])

        gm(console, "gm wait 4h")
        for prop in (deck, *commlinks):
            prop.shows("CONVERGENCE")
            prop.until(prop.howled)
