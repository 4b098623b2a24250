"""What a ruleset declares, as lines: gauges, badges, stats, pools and odds."""

from collections.abc import Iterator, Sequence
from typing import Any

from demigod_prop.draw import art, lines
from demigod_prop.draw.font import fitted, pixels
from demigod_prop.draw.lines import NARROW, NOTHING, Line
from demigod_prop.seat import Seat
from demigod_rules.core import display
from demigod_rules.core.dice import Pool, Test
from demigod_rules.core.display import Reading
from demigod_rules.core.icons import Icon
from demigod_rules.core.odds import odds
from demigod_rules.core.offers import Offer

MOST_HOLD = 3
_GAP = 4
_COUNT_WIDTH = 32
_RAIL_WIDTH = 14  # a header's own marks
_INITIALS = ("ar", "vr", "ic")


def gauge(reading: Reading, width: int, *, counted: bool = False) -> Line:
    """A short label and a bar. Boxes can be counted, so only a smooth bar needs its number."""
    declared, value, top = reading
    label = pixels(declared.short.upper()) + b"\0"
    numbered = not declared.coarse and (counted or top > lines.MOST_BOXES or (width - len(label)) // top < 3)
    number = b"\0\0" + pixels(str(value)) if numbered else b""
    drawn = label + lines.meter(max(4, width - len(label) - len(number)), value, top) + number
    return Line(drawn[:width], f"{declared.label} {value} of {top}")


def gauges(readings: Sequence[Reading], width: int) -> Line:
    """The first two, side by side."""
    if len(readings) < 2:
        return gauge(readings[0], width) if readings else NOTHING
    half = (width - _GAP) // 2
    return lines.beside(gauge(readings[0], half), gauge(readings[1], half), half + _GAP)


def badges(shown: Sequence[tuple[str, bool]], width: int) -> Line:
    """As many as fit on a line, behind a sign. Warnings come first."""
    words = " · ".join(text for text, _ in sorted(shown, key=lambda badge: not badge[1]))
    sign = (art.WARNING if any(warning for _, warning in shown) else art.NOTE) + b"\0"
    return Line(sign + fitted(words, width - len(sign)), words)


def heading(title: str, tail: Line, shown: Sequence[tuple[str, bool]], readings: Sequence[Reading] = ()) -> list[Line]:
    """A menu's top. Badges sit on the title's rail if they fit there and none is a warning, and else under it."""
    on_rail = lines.joined([lines.text(" · ".join(text for text, _ in shown)), tail], gap=3)
    fits = len(pixels(title.upper())) + len(on_rail.pixels) + _RAIL_WIDTH <= NARROW
    if fits and not any(warning for _, warning in shown):
        tail, shown = on_rail, ()
    top = [lines.header(NARROW, title, tail)]
    if readings and shown:
        top.append(lines.beside(badges(shown, 68), gauge(readings[0], 56), 72))
    elif readings or shown:
        top.append(gauges(readings, NARROW) if readings else badges(shown, NARROW))
    return top


def hold(icon: Icon) -> Line:
    count = max(0, min(MOST_HOLD, icon.hold))
    return lines.pips(count, MOST_HOLD, f"access {count} of {MOST_HOLD}" if count else "")


def about(seat: Seat, icon: Icon, width: int) -> list[Line]:
    """All that the seat knows of an icon."""
    own = icon.id == seat.actor
    readings = seat.own_readings if own else seat.readings(icon)
    shown = [line for reading in readings for line in _long_gauge(reading, width)]
    for words, warning in seat.own_badges if own else seat.badges(icon):
        shown += lines.paragraph(f"! {capital(words)}" if warning else capital(words), width)
    shown += _packed([capital(words) for words, _ in display.badges(seat.rules.stats, icon, zeros=True)], width)
    for other, words, _ in display.links(seat.rules.links, icon):
        if name := seat.name_of(other):
            shown += lines.paragraph(f"{capital(words)}: {name}", width)
    return shown


def _long_gauge(reading: Reading, width: int) -> list[Line]:
    """A name that is too long for its column gets a line of its own, over the short form that home uses."""
    declared, value, top = reading
    column = width * 45 // 100
    fits = len(pixels(declared.label)) < column
    label = pixels(declared.label if fits else f"  {declared.short.upper()}")
    count = b"" if declared.coarse else pixels(f"{value}/{top}").rjust(_COUNT_WIDTH, b"\0")
    room = width - column - len(count)
    drawn = label.ljust(column, b"\0") + lines.meter(room, value, top).ljust(room, b"\0") + count
    name = [] if fits else [Line(fitted(declared.label, width))]
    return [*name, Line(drawn, f"{declared.label} {value} of {top}")]


def _packed(facts: Sequence[str], width: int) -> list[Line]:
    """Short facts share a line, in two columns."""
    shown: list[Line] = []
    half, has_room = width // 2 + 2, False
    for fact in facts:
        short = len(pixels(fact)) <= half - _GAP
        if short and has_room:
            shown[-1] = lines.beside(shown[-1], lines.text(fact), half)
        else:
            shown += lines.paragraph(fact, width)
        has_room = short and not has_room
    return shown


def pool(offer: Offer) -> Line:
    test = offer.test
    return lines.text(test.dice.short()) if test else NOTHING


def percent(chance: float) -> str:
    """It never says 0% or 100% of what is not certain."""
    if 1e-12 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 - 1e-12 else f"{chance:.0%}"


def chance(offer: Offer, width: int, hint: str = "") -> Line:
    test = offer.test
    if test is None:
        return lines.row(width, hint)
    label = "assumed" if test.assumed else "odds"
    return lines.row(width, hint, lines.text(f"{label} {percent(odds(test).success)}"))


def working(offer: Offer, width: int) -> Iterator[tuple[str, str]]:
    """Where each die comes from, what it is up against, and what the action is: a label and a value a line."""
    if test := offer.test:
        yield from _test_facts(test)
    if offer.cost.label:
        yield "Takes", offer.cost.label
    yield from ((line.words, "") for line in lines.paragraph(offer.action.help.replace("`", ""), width))


def _test_facts(test: Test) -> Iterator[tuple[str, str]]:
    dice, note = test.dice, " (assumed)" if test.assumed else ""
    if not isinstance(dice, Pool):
        yield dice.name or "Roll", dice.dice + (" + wild" if dice.wild else "")
    yield from ((capital(name), f"{amount:+}") for name, amount in dice.parts if amount)
    if isinstance(dice, Pool) and dice.limit is not None:
        yield "Limit", str(dice.limit)
    if test.against:
        yield f"Against{note}", test.against.short()
    else:
        yield f"Needs{note}", str(test.threshold)
    if glitch := odds(test).glitch:
        yield "Glitch" if isinstance(dice, Pool) else "Double ones", percent(glitch)


def thrown(faces: Sequence[int], width: int, *, is_pool: bool) -> list[Line]:
    if is_pool:
        return lines.dice(faces, width)
    chips = [Line(art.DIE_LEFT + pixels(str(face)) + art.DIE_RIGHT, str(face)) for face in faces]
    return [lines.centred(lines.joined([Line(b"\0", "dice"), *chips], gap=3), width)] if faces else []


def score(result: int, *, is_pool: bool) -> str:
    return f"{result} hit{'' if result == 1 else 's'}" if is_pool else f"Total {result}"


def glitch_word(roll: dict[str, Any]) -> str:
    return "critical glitch" if roll.get("critical") else "glitch" if roll.get("glitch") else ""


def capital(text: str) -> str:
    text = " ".join([word.upper() if word in _INITIALS else word for word in text.split(" ")])
    return text[:1].upper() + text[1:]
