"""Bytes on the display's bus for a cursor move, beside stock luma.oled."""

import warnings
from collections.abc import Iterator

from luma.oled import device as stock_devices
from PIL import Image, ImageDraw, ImageFont

from benchmarks.measure import Row, at_least
from demigod_hardware.board import DisplaySpec
from demigod_hardware.display import Oled
from demigod_hardware.mock.controller import fake_controller, to_image

TARGETS = ("Ares host", "Maglock", "Camera", "Paydata", "Patrol IC", "Spider")


def menu(cursor: int) -> bytes:
    image = Image.new("1", (128, 64))
    draw, font = ImageDraw.Draw(image), ImageFont.load_default_imagefont()
    for row, name in enumerate(TARGETS, 1):
        draw.text((8, row * 8 - 2), name, fill=1, font=font)
    draw.text((0, cursor * 8 + 6), ">", fill=1, font=font)
    columns = image.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")
    return b"".join(columns[page::8] for page in range(8))


def stock_bytes(name: str, before: bytes, after: bytes) -> int:
    controller = fake_controller(name)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        device = getattr(stock_devices, name)(controller)
        device.persist = True
        device.display(to_image(before))
        start = controller.wire_bytes
        device.display(to_image(after))
    assert controller.pages() == after
    return controller.wire_bytes - start


def our_bytes(name: str, before: bytes, after: bytes) -> int:
    controller = fake_controller(name)
    display = Oled(DisplaySpec(name, "i2c"), controller)
    display.show(before)
    display.flush()
    start = controller.wire_bytes
    display.show(after)
    display.flush()
    assert controller.pages() == after
    sent = controller.wire_bytes - start
    display.close()
    return sent


def rows() -> Iterator[Row]:
    for name in ("ssd1306", "sh1106"):
        stock, ours = stock_bytes(name, menu(1), menu(2)), our_bytes(name, menu(1), menu(2))
        detail = (
            f"{ours} bytes against {stock}, with I2C's address and control bytes; the driver alone, on a plain menu"
        )
        yield at_least(f"Bus bytes for a cursor move, times fewer than stock {name}", stock / ours, 30, "x", detail)
