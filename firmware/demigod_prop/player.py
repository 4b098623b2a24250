"""A deck or a commlink: a stack of screens over a seat's view."""

from collections import deque
from itertools import count
from typing import NamedTuple

from demigod_link.events import Event, Plugged, Told, Unplugged
from demigod_prop import cues
from demigod_prop.cues import Glow
from demigod_prop.draft import Draft
from demigod_prop.draw import art, boot, lines
from demigod_prop.draw.lines import Line
from demigod_prop.keypad import held
from demigod_prop.role import WAITING, Kit, Role
from demigod_prop.screens.cards import QUIET_CUES, Card, refusal_card, success_of, told_card
from demigod_prop.screens.home import Home
from demigod_prop.screens.offers import Offers
from demigod_prop.screens.pickers import ask_then_send
from demigod_prop.screens.rolls import Roll, roll_screen
from demigod_prop.screens.screen import Screen
from demigod_prop.screens.system import System
from demigod_prop.seat import Seat, can_be_played
from demigod_rules.core.commands import Command
from demigod_rules.core.keys import GM
from demigod_rules.core.offers import offers

KEPT_NEWS = 50


class News(NamedTuple):
    number: int
    time: int
    text: str
    cue: str | None


class Waiting(Screen):
    """In place of home, until there is a seat."""

    def draw(self) -> list[Line]:
        if self.player.online:
            return boot.boot_screen(self.player.width, boot.SEAT, "Not a player's seat")
        return self.player.waiting_screen()

    def on_key(self, key: str) -> None:
        if key == "select":
            self.player.open(System(self.player))


class Player(Role):
    seat: Seat  # only while `seated`

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.text_width = self.width - 6  # which leaves room for the sign that there is more
        self.seated = False
        self.news: deque[News] = deque(maxlen=KEPT_NEWS)  # the newest first
        self._numbers = count()
        self._screens: list[Screen] = [Waiting(self)]
        self._last_line: str | None = None
        self._plugged: str | None = None  # the target on the cable
        self._jacked: str | None = None  # the one that the table has been told of

    # For the main loop

    def on_event(self, event: Event) -> None:
        self._read_view()
        match event:
            case Told() if self.seated:
                self._on_told(event)
            case Plugged(target):
                self._plugged = target
            case Unplugged():
                self._plugged = None
        self._follow_cable()
        self._refresh()
        self._ask_for_roll()

    def on_key(self, key: str) -> None:
        before, was_busy, self.toast = self.screen, self.kit.link.busy, ""
        if key == held("back"):
            self.go_home()
        elif key == "key1":
            self._take_first_offer()
        elif key == "key2":
            self._repeat()
        else:
            self.screen.on_key(key)
        just_sent = self.kit.link.busy and not was_busy
        if self.screen is before and key not in ("up", "down") and not just_sent:
            self._refresh()
        elif self.kit.link.busy:
            self.screen.refresh_signs()
        self._ask_for_roll()

    def draw(self) -> list[Line]:
        return self.with_notice(self.screen.draw(), cut_off=self.seated and not self.online)

    def prepare(self) -> None:
        try:
            self.screen.prepare()
            for screen in (self._screens[0], *self._screens[-2:-1]):  # where Back leads
                screen.draw()
        except Exception:  # a screen that nobody asked for must not stop play; the press that wants it reports it
            self._refresh()

    def resting(self) -> Glow:
        if not self.seated:
            return WAITING
        readings = self.seat.own_readings
        bar = max(0.0, min(1.0, readings[0].value / readings[0].top)) if readings else 0.0
        if not self.online:
            return Glow(WAITING.colour, bar)
        in_trouble = any(warning for _, warning in self.seat.own_badges)
        return Glow(cues.dimmed(cues.RED if in_trouble else cues.CYAN), bar)

    def recover(self) -> None:
        super().recover()
        self._screens = [Home(self) if self.seated else Waiting(self)]

    def say(self, text: str, to: str) -> None:
        if self.seated:
            self.kit.link.send(str(Command(self.seat.id, "message", (), {"to": to, "text": text})))

    def listeners(self) -> dict[str, str]:
        if not self.seated:
            return {}
        others = {seat: name for seat, name in sorted(self.seat.view.world.team.items()) if seat != self.seat.id}
        return {"team": "Team", **others, GM: "GM"}

    # For screens

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    def open(self, screen: Screen) -> None:
        if screen.refresh():
            self.push(screen)

    def push(self, screen: Screen) -> None:
        """For one that is up to date already."""
        self._screens.append(screen)

    def close(self, screen: Screen) -> None:
        del self._screens[max(1, self._screens.index(screen)) :]

    def return_to(self, screen: Screen) -> None:
        del self._screens[self._screens.index(screen) + 1 :]
        screen.refresh()

    def go_home(self) -> None:
        del self._screens[1:]

    def act_as(self, actor: str) -> None:
        self.seat = Seat(self.seat.document, actor, self.seat)
        self._screens = [Home(self)]

    def perform(self, draft: Draft) -> None:
        if self.send(str(draft.offer.command)) and draft.offer.action.name != "message":
            self._last_line = draft.line_to_repeat()

    def send(self, line: str) -> bool:
        """One at a time, so that an impatient second press does not act twice."""
        if self.kit.link.busy:
            self.mention("Still sending…")
            return False
        self.kit.link.send(line)
        self._screens = [screen for screen in self._screens if not screen.passing]
        return True

    def indicators(self) -> Line:
        signs = [
            (self.kit.link.busy, art.BUSY, "sending"),
            (self._plugged is not None, art.CABLE, "cable"),
            (self.kit.settings.muted, art.MUTED, "muted"),
        ]
        return lines.joined(Line(sign, words) for applies, sign, words in signs if applies)

    def news_lines(self, width: int) -> list[Line]:
        shown = [lines.header(width, "News")]
        for news in self.news:
            shown += lines.paragraph(news.text[: width * 2], width)
            if len(shown) >= lines.ROWS:
                break
        return shown

    # Following the table

    def _read_view(self) -> None:
        document = self.kit.link.view
        if not can_be_played(document):
            if self.seated and (self.online or self.kit.link.seat != self.seat.id):
                self.seated, self._screens = False, [Waiting(self)]
        elif not self.seated or (document["seat"], document["rules"]) != (self.seat.id, self.seat.rules.name):
            self._take_seat(Seat(document))
        elif document is not self.seat.document:
            actor = self.seat.actor
            self.seat = Seat(document, actor, self.seat)
            if self.seat.actor != actor:
                self._screens = [Home(self)]

    def _take_seat(self, seat: Seat) -> None:
        self.seat, self.seated = seat, True
        self._screens = [Home(self)]
        self._last_line = self._jacked = None
        self.news.clear()  # the last seat's messages are not this one's to read
        self.kit.play("online", "")

    def _refresh(self) -> None:
        self._screens = [screen for screen in self._screens if screen.refresh()]

    def _ask_for_roll(self) -> None:
        pending = self.seat.pending if self.seated and self.online and not self.kit.link.busy else None
        if pending and not any(isinstance(screen, Roll) for screen in self._screens):
            under_cards = len(self._screens) - isinstance(self.screen, Card)
            self._screens.insert(under_cards, roll_screen(self, pending))

    def _on_told(self, told: Told) -> None:
        texts = [(item["text"], item.get("cue")) for item in told.news if item.get("text")]
        self.news.extendleft(News(next(self._numbers), self.seat.view.world.time, *each) for each in texts)
        cue = cues.worst(item.get("cue") for item in told.news)
        if told.reply and not told.reply.ok:
            self._show_card(refusal_card(self, told.reply.error))
            cue = "failure"
        elif told.result or told.rolls or cue not in QUIET_CUES:
            unread = self.screen.news if isinstance(self.screen, Card) and not told.reply else ()
            self._show_card(told_card(self, told, cue, unread))
        elif texts:
            self.mention(texts[-1][0])
        for screen in self._screens if told.result else ():
            if isinstance(screen, Offers) and screen.target():
                screen.to_top()  # where the usual next step is
        if (success := success_of(told)) is not None:
            cue = cue or ("success" if success else "failure")
        if cue:
            self.kit.play(cue, self.seat.cue_banner(cue))

    def _show_card(self, card: Card) -> None:
        self.toast = ""
        self._screens = [*(screen for screen in self._screens if not isinstance(screen, Card)), card]

    def _follow_cable(self) -> None:
        """Tells the table where the cable leads, as soon as the table can hear it."""
        if self.kit.solo and self.kit.jack and self._plugged:
            self.kit.solo.drive(self.kit.jack, self._plugged)
        if not self.seated or not self.online or self.seat.pending or self._jacked == self._plugged:
            return
        rules = self.seat.rules
        for command, target in ((rules.cable_out, self._jacked), (rules.cable_in, self._plugged)):
            if command and target:
                self.kit.link.send(f"{self.seat.id} {command.format(target)}")
        self._jacked = self._plugged

    # The shortcut keys

    def _take_first_offer(self) -> None:
        if not self.seated or self.seat.pending:
            return
        below = next(screen for screen in reversed(self._screens) if not screen.passing)
        target = below.target()
        if offer := next(offers(self.seat.view, target), None) if target else None:
            self.return_to(below)
            ask_then_send(self, Draft(offer))
        else:
            self.mention("Nothing to do to it" if target else "Move to a target first")

    def _repeat(self) -> None:
        if self._last_line is None:
            self.mention("Nothing to repeat yet")
        elif self.seated and not self.seat.pending:
            self.send(self._last_line)
