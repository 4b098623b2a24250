"""The one error that users see, and the wording that errors share."""

from collections.abc import Iterable


class Refusal(Exception):
    """Bad input, or something the rules do not allow. Nothing has changed.

    The message is safe to show a player. `for_gm` may say more.
    """

    def __init__(self, message: str, *, for_gm: str | None = None) -> None:
        super().__init__(message)
        self.for_gm = for_gm or message

    def at(self, place: str) -> "Refusal":
        """The same refusal, with the file, key or option that caused it."""
        return Refusal(f"{place}: {self}", for_gm=f"{place}: {self.for_gm}")


def quoted(value: object) -> str:
    """A user's word for a message: short, and with no control characters."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:39] + "…")


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """`unknown key 'slease'; did you mean 'sleaze'?`"""
    from difflib import get_close_matches  # only errors pay for this import

    choices = sorted(known)
    message = f"unknown {what} {quoted(word)}"
    if close := get_close_matches(str(word)[:40].lower(), choices, n=1):
        return f"{message}; did you mean {close[0]!r}?"
    if len(choices) > 12:
        return f"{message}; the nearest is {get_close_matches(str(word)[:40].lower(), choices, n=1, cutoff=0)[0]!r}"
    return f"{message}; choose from {', '.join(choices)}" if choices else message
