"""Random play, from what the rules offer."""

from demigod_rules.core.keys import GM
from demigod_rules.core.offers import offers
from demigod_rules.core.views import LiveView, View

GM_LINES = ["gm next-turn"] * 5 + ["gm wait 1m", "gm wait 15m", "gm wait 2h"]
NOT_RULES = ("set-dice", "message", "cue", "remove", "wait")


def random_offer(view, rng):
    """One of an actor's offers, with some of its options changed; or None."""
    target = rng.choice([None, *sorted(icon.id for icon in view.of())])
    found = [offer for offer in offers(view, target) if offer.action.name not in NOT_RULES]
    if not found:
        return None
    offer = found[0] if rng.random() < 0.35 else rng.choice(found)
    for name in [*offer.ask, *(name for name in offer.action.options if rng.random() < 0.15)]:
        if choices := offer.choices(name):
            offer = offer.choose(name, rng.choice(choices))
    return offer


def random_move(table, rng):
    """A seat (None for the GM), a line, and the offer that it came from, if any."""
    while True:
        players = [seat for seat, kind in table.seats().items() if kind != "target"]
        decks = [seat for seat in players if table.seats()[seat] == "deck"]
        chance = rng.random()
        if chance < 0.1:
            return None, rng.choice(GM_LINES), None
        if chance < 0.3:
            seat, view = None, LiveView(table.game.get(rng.choice([GM, *table.game.icons])))
        else:
            seat = rng.choice(players + decks * 3)
            actor, sights = rng.choice(sorted(table.view(seat)["actors"].items()))
            view = View(table.rules, actor, sights)
        if offer := random_offer(view, rng):
            return seat, str(offer.command), offer
