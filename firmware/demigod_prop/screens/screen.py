"""The two shapes that most screens take: a menu, and a page to read."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from demigod_prop.draw import art, lines
from demigod_prop.draw.lines import NARROW, NOTHING, ROWS, Line
from demigod_prop.keypad import held

if TYPE_CHECKING:
    from demigod_prop.player import Player

GUTTER = 7
LINE_WIDTH = NARROW - GUTTER
FOOT_WIDTH = NARROW - 7
ASIDE_WIDTH = NARROW - 8
_MARKED, _UNMARKED = art.CURSOR.ljust(GUTTER, b"\0"), bytes(GUTTER)
_DIVIDER = b"\0\0\0\x55\0\0\0\0"
_STEPS = {"up": -1, "down": 1}


class Screen:
    passing = False  # it closes when a command is sent

    def __init__(self, player: "Player") -> None:
        self.player = player

    def draw(self) -> list[Line]:
        raise NotImplementedError

    def on_key(self, key: str) -> None:
        raise NotImplementedError

    def refresh(self) -> bool:
        """Called when the view or a setting may have changed. False closes the screen."""
        return True

    def refresh_signs(self) -> None:
        """Called when nothing has changed but the player's `indicators`."""

    def prepare(self) -> None:
        """Called in an idle moment, to work out what the next press is likely to show."""

    def target(self) -> str | None:
        """The icon that the shortcut key would act on."""
        return None


class Item(NamedTuple):
    key: Hashable  # the cursor stays with this when the list changes
    label: str
    select: Callable[[], object] | None = None
    tail: Line | Callable[[], Line] = NOTHING  # a function is called only if the item is on screen
    icon: str = ""
    hold: Callable[[], object] | None = None
    opens: Callable[[], Screen] | None = None  # in place of `select`, for a screen that can be made in advance


class Menu(Screen):
    """Takes from `items` only as far as the page on screen. It turns whole pages, which keeps the bus quiet."""

    title = ""

    def __init__(self, player: "Player") -> None:
        super().__init__(player)
        self._items: list[Item] = []
        self._source: Iterator[Item] | None = None
        self._cursor = 0
        self.start_at: Hashable = None  # the key of the item that the cursor starts on, if not the first
        self._top: list[Line] = []
        self._page: tuple[int, list[Line]] | None = None
        self._drawn: dict[int, list[Line]] = {}  # by the cursor's place
        self._ready: dict[Hashable, Screen] = {}  # what the marked item opens, by its key

    def items(self) -> Iterable[Item]:
        raise NotImplementedError

    def top(self) -> list[Line]:
        """The lines above the list."""
        return [lines.header(NARROW, self.title, self.player.indicators())]

    def foot(self, item: Item | None) -> Line:
        return NOTHING

    def aside(self, item: Item | None) -> Sequence[Line]:
        """The right half of a wide screen."""
        return self.player.news_lines(ASIDE_WIDTH)

    @property
    def item(self) -> Item | None:
        self._load()
        return self._items[self._cursor] if self._items else None

    def refresh(self) -> bool:
        self._source = None
        return True

    def refresh_signs(self) -> None:
        """Only the top line has signs, so the rest of the frame stays, with its odds."""
        drawn, top = self.draw(), self.top()
        if len(top) == len(self._top) and self.player.width == NARROW:
            self._top, self._drawn, self._ready = top, {self._cursor: [top[0], *drawn[1:]]}, {}
        else:
            self.refresh()

    def prepare(self) -> None:
        item = self.item
        self._take(self._cursor + 2)
        near = range(max(0, self._cursor - 1), min(len(self._items), self._cursor + 2))
        self._drawn = {cursor: self._drawn.get(cursor) or self._draw_at(cursor) for cursor in near}
        if item and item.opens and item.key not in self._ready and (screen := item.opens()).refresh():
            screen.draw()
            self._ready = {item.key: screen}

    def to_top(self) -> None:
        self._items, self._source, self._cursor = [], None, 0

    def on_key(self, key: str) -> None:
        item = self.item
        if key == "back":
            self.player.close(self)
        elif item and key in _STEPS:
            wanted = self._cursor + _STEPS[key]
            self._take(wanted + 1 if wanted >= 0 else None)
            self._cursor = wanted % len(self._items)
        elif item and key == "select":
            self._select(item)
        elif item and item.hold and key == held("select"):
            item.hold()

    def draw(self) -> list[Line]:
        self._load()
        if self._cursor not in self._drawn:
            self._drawn[self._cursor] = self._draw_at(self._cursor)
        return self._drawn[self._cursor]

    def _select(self, item: Item) -> None:
        if screen := self._ready.pop(item.key, None):
            self.player.push(screen)
        elif item.opens:
            self.player.open(item.opens())
        elif item.select:
            item.select()

    def _draw_at(self, cursor: int) -> list[Line]:
        item = self._items[cursor] if self._items else None
        size = ROWS - 1 - len(self._top)
        first = cursor // size * size
        self._take(first + size + 1)
        if self._page is None or self._page[0] != first:
            self._page = first, [_row(each) for each in self._items[first : first + size]]
        rows = [
            Line(_MARKED + row.pixels, f"> {row.words}") if index == cursor else Line(_UNMARKED + row.pixels, row.words)
            for index, row in enumerate(self._page[1], first)
        ]
        more = art.MORE_BELOW if len(self._items) > first + size else art.MORE_ABOVE if first else b""
        foot = lines.beside(self.foot(item), Line(more), FOOT_WIDTH + 2)
        screen = [*self._top, *lines.padded(rows or [lines.row(NARROW, "  Nothing now")], size), foot]
        return screen if self.player.width == NARROW else _side_by_side(screen, self.aside(item))

    def _load(self) -> None:
        if self._source is not None:
            return
        was = self._items[self._cursor].key if self._items else self.start_at
        self._items, self._source, self._page, self._top = [], iter(self.items()), None, self.top()
        self._drawn, self._ready = {}, {}
        for item in self._source:
            self._items.append(item)
            if was is None or item.key == was:
                self._cursor = len(self._items) - 1
                return
        self._cursor = 0

    def _take(self, count: int | None) -> None:
        """Until there are `count` items, or all of them."""
        self._items += islice(self._source or (), None if count is None else max(0, count - len(self._items)))


class Choices(Menu):
    """A menu whose items never change."""

    passing = True

    def __init__(self, player: "Player", title: str, items: Sequence[Item]) -> None:
        super().__init__(player)
        self.title, self._fixed = title, items

    def items(self) -> Iterable[Item]:
        return self._fixed


class Page(Screen):
    """Lines to read. Up and Down turn the page, and the other keys close it."""

    def __init__(self, player: "Player", top: Sequence[Line], body: Sequence[Line]) -> None:
        super().__init__(player)
        self.top, self.body = top, body
        self._first = 0

    def on_key(self, key: str) -> None:
        if key in _STEPS:
            first = self._first + self._room * _STEPS[key]
            self._first = first if 0 <= first < len(self.body) else self._first
        else:
            self.player.close(self)

    def draw(self) -> list[Line]:
        if self._first >= len(self.body):  # it has shrunk
            self._first = 0
        shown = [*self.top, *self.body[self._first : self._first + self._room]]
        if len(self.body) > self._first + self._room:
            shown[-1] = lines.beside(shown[-1], Line(b"\0" + art.MORE_BELOW), self.player.width - 6)
        return shown

    @property
    def _room(self) -> int:
        return ROWS - len(self.top)


def page(player: "Player", title: str, *paragraphs: str) -> Page:
    body = [line for words in paragraphs for line in lines.paragraph(words, player.text_width)]
    return Page(player, [lines.header(player.width, title)], body)


def _row(item: Item) -> Line:
    tail = item.tail if isinstance(item.tail, Line) else item.tail()
    return lines.row(LINE_WIDTH, item.label, tail, art.ICONS.get(item.icon, art.ICONS["other"]) if item.icon else b"")


def _side_by_side(left: Sequence[Line], right: Sequence[Line]) -> list[Line]:
    """A screen reader gets all of the left half first."""
    pairs = zip(left, lines.padded(right, ROWS), strict=True)
    both = [lines.beside(ours, Line(_DIVIDER + theirs.pixels), NARROW) for ours, theirs in pairs]
    both[-1] = Line(both[-1].pixels, f"{both[-1].words}\n{lines.spoken(right)}".strip())
    return both
