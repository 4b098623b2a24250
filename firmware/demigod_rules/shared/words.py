"""Wording that several rulesets' news needs."""


def counted(number: int, noun: str) -> str:
    """`1 hit`, `2 hits`, `3 boxes`."""
    return f"{number} {noun}{'' if number == 1 else 'es' if noun.endswith('x') else 's'}"
