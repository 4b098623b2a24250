"""The production path: luma's real buses and gpiozero's real lgpio factory, on a fake Pi."""

import random
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demigod_hardware.board import DisplaySpec, LockSpec
from demigod_hardware.display import Oled
from demigod_hardware.pi import PiRig
from demigod_hardware.profile import board_names, load_board
from demigod_rules.core.errors import Refusal
from support.fake_pi import PI_5, FakePi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a Pi's buses need Linux")

DISPLAYS = [
    DisplaySpec("ssd1306", "i2c"),
    DisplaySpec("sh1106", "i2c", address=0x3D),
    DisplaySpec("ssd1306", "spi"),
    DisplaySpec("sh1106", "spi", chip_select=1),
    DisplaySpec("ssd1322", "spi"),
]
edits = st.lists(st.tuples(st.integers(0, 2047), st.binary(min_size=1, max_size=40)), max_size=6)


@pytest.mark.parametrize("spec", DISPLAYS, ids=lambda spec: f"{spec.controller}-{spec.bus}")
def test_the_bytes_on_the_bus_decode_to_the_frame(monkeypatch, tmp_path, spec):
    pi = FakePi(monkeypatch, tmp_path, load_board("commlink")._replace(display=spec))
    frame = bytearray(random.Random(0).randbytes(spec.width * 8))

    @settings(max_examples=60)
    @given(edits)
    def check(changes):
        for start, run in changes:
            for offset, value in enumerate(run):
                frame[(start + offset) % len(frame)] = value
        display.show(frame)
        assert display.flush()
        assert pi.controller.pages() == frame

    with PiRig(pi.board, root=pi.root) as rig:
        display = rig.open_display()
        check()
    assert not pi.controller.awake
    assert not pi.lgpio.handles


def test_lumas_spi_on_fake_rpis_gpio_gives_the_same_picture(monkeypatch, tmp_path):
    from luma.core.interface.serial import spi

    pi = FakePi(monkeypatch, tmp_path, load_board("cyberdeck-wide"))
    display, frame = Oled(pi.board.display, spi()), random.Random(1).randbytes(2048)
    display.show(frame)
    assert display.flush()
    assert pi.controller.pages() == frame
    display.close()


@pytest.mark.parametrize("fails_in", ["command", "data"])
def test_a_wire_that_comes_loose_in_mid_frame_is_survived(monkeypatch, tmp_path, fails_in):
    pi = FakePi(monkeypatch, tmp_path, load_board("commlink"))

    def lose_power(*_):
        pi.controller.power_on()
        raise OSError(121, "Remote I/O error")

    with PiRig(pi.board, root=pi.root) as rig:
        display = rig.open_display()
        display.show(b"\1" * 1024)
        assert display.flush()
        setattr(pi.controller, fails_in, lose_power)
        display.show(b"\2" * 1024)
        assert not display.flush()
        delattr(pi.controller, fails_in)
        display.show(b"\2" * 1023 + b"\3")
        assert display.flush()
        assert pi.controller.pages() == b"\2" * 1023 + b"\3"


@pytest.mark.parametrize("name", board_names())
def test_every_board_starts_on_a_pi_5_whose_chip_has_moved(monkeypatch, tmp_path, name):
    pi = FakePi(monkeypatch, tmp_path, load_board(name), chips=PI_5, model="Raspberry Pi 5 Model B Rev 1.0")
    events = []
    with PiRig(pi.board, root=pi.root) as rig:
        rig.open_display()
        rig.open_parts(lambda *edge: events.append(edge))
        assert set(pi.lgpio.handles.values()) == {15}
        assert rig.cable_port() == (pi.board.cable and "/dev/ttyAMA0")
        for key, gpio in pi.board.keys.items():
            pi.lgpio.edge(gpio, 0)
            assert events.pop() == (key, True)
            assert 5000 <= pi.lgpio.debounce[gpio] <= 10_000
    assert not pi.lgpio.handles


def test_outputs_stay_within_lgpios_limits(monkeypatch, tmp_path):
    pi = FakePi(monkeypatch, tmp_path, load_board("target")._replace(lock=LockSpec(12, "servo", open_ms=1.4)))
    with PiRig(pi.board, root=pi.root) as rig:
        parts = rig.open_parts(print)
        parts.buzzer.tone(15_000)
        parts.lock.set(True)
        assert (pi.lgpio.pwm[18], pi.lgpio.pwm[12]) == ((10_000, 50), (50, 7))
        assert rig.cable_port() == "/dev/serial0"
    assert not any(percent for _, percent in pi.lgpio.pwm.values())


def test_an_exception_never_reaches_lgpios_one_thread(monkeypatch, tmp_path, capsys):
    pi = FakePi(monkeypatch, tmp_path, load_board("commlink"))
    with PiRig(pi.board, root=pi.root) as rig:
        rig.open_parts(lambda name, pressed: 1 / 0)
        pi.lgpio.edge(5, 0)
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_busy_pins_are_explained(monkeypatch, tmp_path):
    pi = FakePi(monkeypatch, tmp_path, load_board("commlink"))
    pi.lgpio.owners[17] = "another program"
    with PiRig(pi.board, root=pi.root) as rig, pytest.raises(Refusal, match=r"GPIO busy.*systemctl stop demigod-prop"):
        rig.open_parts(print)
    assert not pi.lgpio.handles


def test_with_no_hardware_it_says_so(monkeypatch, tmp_path):
    def no_bus(port):
        raise FileNotFoundError(2, "No such file", f"/dev/i2c-{port}")

    pi = FakePi(monkeypatch, tmp_path, load_board("commlink"), chips={})
    monkeypatch.setattr("smbus2.SMBus", no_bus)
    rig = PiRig(pi.board, root=pi.root)
    with pytest.raises(Refusal, match=r"no display hardware.*/dev/i2c-1.*--mock"):
        rig.open_display()
    with pytest.raises(Refusal, match="no Raspberry Pi header"):
        rig.open_parts(print)
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(Refusal, match="python3-lgpio"):
        rig.open_parts(print)
