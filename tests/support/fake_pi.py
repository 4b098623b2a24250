"""A Pi for the production code to start on: fake-rpi under luma's buses, and stubs of lgpio and spidev."""

import contextlib
import io
import sys
import types

from demigod_hardware.mock.controller import fake_controller

with contextlib.redirect_stdout(io.StringIO()):  # it prints a banner
    import fake_rpi
fake_rpi.toggle_print(False)

ZERO_2 = {0: "pinctrl-bcm2835"}
PI_5 = {11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}


class Lgpio(types.ModuleType):
    """The calls that gpiozero and the SPI display make, with lgpio's limits."""

    BOTH_EDGES, RISING_EDGE, FALLING_EDGE = 3, 1, 2
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    class error(Exception):
        pass

    def __init__(self, chips):
        super().__init__("lgpio")
        self.chips = chips
        self.handles = {}
        self.opened = 0
        self.owners, self.modes, self.levels, self.pwm, self.debounce, self.callbacks = {}, {}, {}, {}, {}, {}

    def gpiochip_open(self, chip):
        if chip not in self.chips:
            raise self.error("can not open gpiochip")
        self.opened += 1
        self.handles[self.opened] = chip
        return self.opened

    def gpiochip_close(self, handle):
        del self.handles[handle]
        self.owners = {gpio: owner for gpio, owner in self.owners.items() if owner != handle}

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{self.handles[handle]}", self.chips[self.handles[handle]]]

    def _claim(self, handle, gpio, mode):
        assert self.chips[self.handles[handle]].startswith("pinctrl-"), "this chip is not the header"
        if self.owners.setdefault(gpio, handle) != handle:
            raise self.error("GPIO busy")
        self.modes[gpio] = mode

    def gpio_claim_input(self, handle, gpio, flags=0):
        self._claim(handle, gpio, flags)
        self.levels[gpio] = int(bool(flags & self.SET_PULL_UP))

    def gpio_claim_alert(self, handle, gpio, edges, flags=0):
        self._claim(handle, gpio, flags)

    def gpio_claim_output(self, handle, gpio, level=0):
        self._claim(handle, gpio, 2)
        self.levels[gpio] = level

    def gpio_free(self, handle, gpio):
        del self.owners[gpio]

    def gpio_get_mode(self, handle, gpio):
        return self.modes[gpio]

    def gpio_read(self, handle, gpio):
        return self.levels[gpio]

    def gpio_write(self, handle, gpio, level):
        assert self.owners[gpio] == handle
        self.levels[gpio] = int(level)

    def gpio_set_debounce_micros(self, handle, gpio, micros):
        self.debounce[gpio] = micros

    def tx_pwm(self, handle, gpio, hz, percent):
        if not (0 <= hz <= 10_000 and 0 <= percent <= 100):
            raise self.error("bad PWM frequency or dutycycle")
        self.pwm[gpio] = (hz, percent)

    def callback(self, handle, gpio, edges, function):
        self.callbacks[gpio] = function
        return types.SimpleNamespace(cancel=lambda: self.callbacks.pop(gpio))

    def edge(self, gpio, level):
        self.levels[gpio] = level
        self.callbacks[gpio](0, gpio, level, 1_000_000)


class FakePi:
    """Pass `root` to PiRig. `controller` is the display, and `lgpio` has the pins."""

    def __init__(self, monkeypatch, root, board, *, chips=ZERO_2, model="Raspberry Pi Zero 2 W Rev 1.0"):
        self.root = root
        self.board = board
        self.controller = fake_controller(board.display.controller if board.display else "ssd1306")
        self.lgpio = Lgpio(chips)
        (root / "dev").mkdir(exist_ok=True)
        for chip in chips:
            (root / f"dev/gpiochip{chip}").touch()
        (root / "proc/device-tree").mkdir(parents=True, exist_ok=True)
        (root / "proc/device-tree/model").write_text(model + "\0")
        monkeypatch.setitem(sys.modules, "lgpio", self.lgpio)
        monkeypatch.setitem(sys.modules, "spidev", types.SimpleNamespace(SpiDev=self._spidev))
        monkeypatch.setitem(sys.modules, "RPi", fake_rpi.RPi)
        monkeypatch.setitem(sys.modules, "RPi.GPIO", fake_rpi.RPi.GPIO)
        monkeypatch.setattr(fake_rpi.RPi.GPIO, "output", self.lgpio.levels.__setitem__)
        monkeypatch.setattr("smbus2.SMBus", self._smbus())
        monkeypatch.setattr("gpiozero.pins.lgpio.lgpio", self.lgpio)
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170 if "Pi 5" in model else 0x902120)

    def _smbus(self):
        pi = self

        class SMBus(fake_rpi.smbus.SMBus):
            def write_i2c_block_data(self, address, control, values):
                assert len(values) <= 32
                pi._i2c(address, [control, *values])

            def i2c_rdwr(self, message):
                pi._i2c(message.addr, list(message))

        return SMBus

    def _i2c(self, address, values):
        if address != self.board.display.address:
            raise OSError(121, "Remote I/O error")
        self._deliver({0x00: False, 0x40: True}[values[0]], values[1:])

    def _spidev(self):
        def open_device(port, device):
            assert (port, device) == (0, self.board.display.chip_select)

        return types.SimpleNamespace(open=open_device, writebytes=self._spi, close=lambda: None)

    def _spi(self, values):
        assert isinstance(values, list)
        assert len(values) <= 4096
        if self.lgpio.levels[self.board.display.reset]:
            self._deliver(self.lgpio.levels[self.board.display.dc], values)

    def _deliver(self, is_data, values):
        if is_data:
            self.controller.data(values)
        else:
            self.controller.command(*values)
