"""Messages, news and stolen files."""

from collections.abc import Iterator, Sequence
from functools import partial

from demigod_prop.draft import Draft
from demigod_prop.draw import lines
from demigod_prop.draw.lines import Line
from demigod_prop.screens.pickers import ask_then_send
from demigod_prop.screens.screen import ASIDE_WIDTH, Item, Menu, page
from demigod_rules.core.display import clock
from demigod_rules.core.offers import offers

_ICONS = {"message": "messages", "paydata": "file", "ic": "ic"}


class Messages(Menu):
    title = "Messages"

    def items(self) -> Iterator[Item]:
        player, seat = self.player, self.player.seat
        if offer := next((each for each in offers(seat.view_of(seat.id)) if each.action.name == "message"), None):
            yield Item("write", "Send a message", partial(ask_then_send, player, Draft(offer)), icon="actions")
        for news in player.news:
            read = partial(self._read, f"At {clock(news.time)}", news.text)
            yield Item(news, news.text, read, icon=_ICONS.get(news.cue or "", "info"))

    def aside(self, item: Item | None) -> Sequence[Line]:
        return lines.paragraph(item.label, ASIDE_WIDTH) if item and item.key != "write" else super().aside(item)

    def _read(self, title: str, text: str) -> None:
        self.player.open(page(self.player, title, text))


class Files(Menu):
    title = "Files"

    def items(self) -> Iterator[Item]:
        for file_id, file in self.player.seat.loot.items():
            yield Item(file_id, file["name"], partial(self._read, file), icon="file")

    def _read(self, file: dict[str, str]) -> None:
        self.player.open(page(self.player, file["name"], file.get("text") or "Nothing in it is plain text."))
