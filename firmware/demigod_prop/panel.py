"""The GM's panel. It sits in plain sight, so it shows secrets only while a button is held."""

from collections.abc import Iterator

from demigod_link.events import Event, Told
from demigod_prop import cues
from demigod_prop.cues import Glow
from demigod_prop.draw import art, boot, lines
from demigod_prop.draw.lines import ROWS, Line
from demigod_prop.keypad import held
from demigod_prop.role import WAITING, Kit, Role
from demigod_prop.screens import facts
from demigod_prop.seat import Seat, can_be_played
from demigod_rules.core.display import Reading, clock
from demigod_rules.core.keys import GM

COMMANDS = {"next": ("gm next-turn", ""), "time": ("gm wait 15m", "15 minutes pass"), "undo": ("gm undo", "Undone")}
_NAME_WIDTH = 46


class Panel(Role):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self._seat: Seat | None = None
        self._latest = ""  # the last thing that the whole table heard
        self._peek_page = 0
        self._asking_to_shut_down = False

    def on_event(self, event: Event) -> None:
        document = self.kit.link.view
        if not can_be_played(document) or document["seat"] != GM:
            self._seat = None
            return
        self._seat = Seat(document, before=self._seat)
        if isinstance(event, Told):
            self._on_told(event, self._seat)

    def on_key(self, key: str) -> None:
        asked, self._asking_to_shut_down = self._asking_to_shut_down, False
        if asked:
            if key == "next" and self.kit.power_off:
                self.kit.power_off()
        elif key == "peek":
            self._peek_page = 0
        elif key == "next" and self._peeking:
            self._peek_page += 1
        elif key == held("mute") and self.kit.power_off:
            self._asking_to_shut_down = True
        elif key in ("mute", held("mute")):
            self.toggle_mute()
        elif key in COMMANDS:
            self.kit.link.send(COMMANDS[key][0])

    def draw(self) -> list[Line]:
        seat, width = self._seat, self.width
        if self._asking_to_shut_down:
            return [*lines.banner(width, "SHUT DOWN?"), *lines.paragraph("Next: yes\nAny other button: no", width)]
        if seat is None:
            return boot.boot_screen(width, boot.SEAT, "Not the GM's seat") if self.online else self.waiting_screen()
        if self._peeking:
            return self._secrets(seat)
        world = seat.view.world
        signs = lines.joined([Line(art.MUTED, "muted")] if self.kit.settings.muted else [])
        screen = [
            lines.header(width, world.title, signs),
            lines.NOTHING,
            *lines.banner(width, f"TURN {world.turn}"),
            lines.centred(lines.joined([Line(art.ICONS["clock"]), lines.text(clock(world.time))]), width),
            *[lines.centred(line, width) for line in lines.paragraph(self._latest, width)],
        ]
        return self.with_notice(screen, cut_off=not self.online)

    def resting(self) -> Glow:
        return Glow(cues.dimmed(cues.VIOLET), 0) if self.online else WAITING

    @property
    def _peeking(self) -> bool:
        return "peek" in self.kit.keypad.down

    def _on_told(self, told: Told, seat: Seat) -> None:
        """The table sends a panel only the news and cues that everyone gets."""
        self._latest = next((item["text"] for item in reversed(told.news) if item.get("text")), self._latest)
        if cue := cues.worst(item.get("cue") for item in told.news):
            self.kit.play(cue, seat.cue_banner(cue))
        if told.reply:
            self.mention(dict(COMMANDS.values())[told.reply.line] if told.reply.ok else facts.capital(told.reply.error))

    def _secrets(self, seat: Seat) -> list[Line]:
        rows = [self._gauge_row(name, reading) for name, reading in _gauges(seat)]
        rows = [*rows, *self._warning_rows(seat)] or [lines.text("All is quiet.")]
        size = ROWS - 1
        pages = (len(rows) + size - 1) // size
        page = self._peek_page % pages
        turn_page = lines.text(f"Next {page + 1}/{pages}" if pages > 1 else "")
        return [lines.header(self.width, "Secrets", turn_page), *rows[page * size : (page + 1) * size]]

    def _warning_rows(self, seat: Seat) -> Iterator[Line]:
        for icon in seat.view.of():
            if warnings := [badge for badge in seat.badges(icon) if badge[1]]:
                name = lines.row(_NAME_WIDTH - 2, icon.label)
                yield lines.beside(name, facts.badges(warnings, self.width - _NAME_WIDTH), _NAME_WIDTH)

    def _gauge_row(self, name: str, reading: Reading) -> Line:
        gauge = facts.gauge(reading, self.width - _NAME_WIDTH, counted=True)
        return lines.beside(lines.row(_NAME_WIDTH - 2, name), gauge, _NAME_WIDTH)


def _gauges(seat: Seat) -> Iterator[tuple[str, Reading]]:
    """The most important gauge wherever it is kept, and then every other that has moved."""
    found = [
        (seat.rules.gauges.index(reading.gauge), icon.id not in seat.view.world.team, icon.label, reading)
        for icon in (seat.view.world, *seat.view.of())
        for reading in seat.readings(icon)
        if not reading.gauge.coarse
    ]
    found.sort(key=lambda each: each[:3])
    for place, is_opposition, name, reading in found:
        at_rest = reading.value == (reading.top if reading.gauge.drains else 0)
        if not at_rest or (place == found[0][0] and not is_opposition):
            yield "Run" if name == GM else name, reading
