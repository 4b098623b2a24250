"""Cards come up by themselves: the result of an action, a refusal, or news that cannot wait."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from demigod_link.events import Told
from demigod_prop.cues import CUES
from demigod_prop.draw import lines
from demigod_prop.draw.lines import ROWS, Line
from demigod_prop.screens import facts
from demigod_prop.screens.screen import Page

if TYPE_CHECKING:
    from demigod_prop.player import Player

MOST_NEWS = 12
QUIET_CUES = (None, "tick")  # they get no banner


class Card(Page):
    """Select returns to the menu under it, and Back goes home."""

    passing = True

    def __init__(self, player: "Player", top: Sequence[Line], body: Sequence[Line], news: Sequence[str] = ()) -> None:
        super().__init__(player, top, body)
        self.news = news

    def on_key(self, key: str) -> None:
        if key == "back":
            self.player.go_home()
        else:
            super().on_key(key)


def success_of(told: Told) -> bool | None:
    """None for an action that cannot fail, and for a long test that is only part done."""
    result = told.result or {}
    return None if result.get("unfinished") else result.get("success")


def refusal_card(player: "Player", reason: str) -> Card:
    return Card(player, lines.banner(player.width, "NO GO"), _news([facts.capital(reason)], player, ROWS - 2))


def told_card(player: "Player", told: Told, cue: str | None, unread: Sequence[str]) -> Card:
    """`unread` is the news of the card that this one replaces."""
    width, result = player.text_width, told.result or {}
    heard = sorted(told.news, key=lambda item: _place(item.get("cue"), cue))
    news = [item["text"] for item in heard if item.get("text")]
    own = next((roll for roll in told.rolls if roll["reason"] == result.get("action")), None)
    if cue and cue not in QUIET_CUES:
        top = lines.banner(player.width, player.seat.cue_banner(cue), hazard=CUES[cue].danger)
    else:
        top = lines.banner(player.width, _verdict(result, own))
    body = _throw(own, success_of(told), player.width, top[0].words) if own else []
    if result and not own and not news:
        news = [": ".join(result[part] for part in ("action", "target") if part in result)]
    body += _news(news, player, room=ROWS - len(top) - len(body))
    if earlier := unread[:MOST_NEWS]:
        body += [lines.header(width, "Earlier"), *_news(earlier, player, room=0)]
    if len(body) < ROWS - len(top):  # the working waits below the fold
        body = [*lines.padded(body, ROWS - len(top) - 1), _keys(player)]
    return Card(player, top, body + [line for roll in told.rolls for line in _working(roll, width)], [*news, *earlier])


def _place(own_cue: str | None, banner_cue: str | None) -> int:
    """What the banner is about must not be below the fold, and a tick can wait."""
    if own_cue == "tick":
        return 2
    return 0 if own_cue == banner_cue else 1


def _news(texts: Sequence[str], player: "Player", room: int) -> list[Line]:
    """Centred, if it all fits at once."""
    shown = [line for text in texts for line in lines.paragraph(text, player.text_width)]
    return [lines.centred(line, player.width) for line in shown] if len(shown) < room else shown


def _keys(player: "Player") -> Line:
    return lines.row(player.text_width - 2, "Back: home", lines.text("Select: ok"))


def _verdict(result: dict[str, Any], own: dict[str, Any] | None) -> str:
    if own and own.get("glitch"):
        return "CRITICAL" if own.get("critical") else "GLITCH"
    if result.get("unfinished"):
        return "WORKING"
    if "success" in result:
        return "SUCCESS" if result["success"] else "FAILED"
    return "DONE" if result else "ROLLED"


def _throw(roll: dict[str, Any], success: bool | None, width: int, banner: str) -> list[Line]:
    is_pool = "pool" in roll
    verdict = {True: "success", False: "failed", None: ""}[success]
    score = facts.score(roll["result"], is_pool=is_pool)
    if (
        is_pool
        and roll["result"] == roll.get("limit")
        and sum(face >= 5 for face in roll.get("faces", ())) > roll["limit"]
    ):
        score += " (limit)"  # or the solid dice would outnumber the hits with no reason given
    words = [score, verdict, facts.glitch_word(roll).removesuffix(" glitch")]
    summary = lines.centred(lines.text(" · ".join(word for word in words if word and word.upper() != banner)), width)
    return [*facts.thrown(roll.get("faces", ()), width, is_pool=is_pool), summary]


def _working(roll: dict[str, Any], width: int) -> list[Line]:
    score = facts.score(roll["result"], is_pool="pool" in roll)
    limit = "" if roll.get("limit") is None else f", limit {roll['limit']}"
    glitch = f", {word}" if (word := facts.glitch_word(roll)) else ""
    return [lines.header(width, roll["reason"]), *lines.paragraph(f"{score}{glitch}: {roll['working']}{limit}", width)]
