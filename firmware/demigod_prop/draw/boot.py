"""The boot sequence. It shows the real steps of starting up, so it never makes anyone wait."""

from demigod_prop.draw import lines, pictures
from demigod_prop.draw.lines import Line

DISPLAY, PINS, LINK, SEAT = 1, 2, 3, 4


def boot_screen(width: int, step: int, doing: str) -> list[Line]:
    """The eye opens a little further at each step."""
    words = [lines.centred(line, width) for line in lines.paragraph(doing, width)]
    logo = [*pictures.eye(width, 4, step / SEAT), *lines.banner(width, "DEMIGOD")]
    if len(words) > 2:
        return [*lines.banner(width, "DEMIGOD"), *words]
    progress = lines.centred(Line(lines.meter(width, step, SEAT + 1)), width)
    return [*logo, *[progress, *words][-2:]]
