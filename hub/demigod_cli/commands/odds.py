import json
import re
from collections.abc import Iterator

import click

from demigod_rules.core.dice import Dice, Pool, Sum, Test
from demigod_rules.core.errors import Refusal, quoted
from demigod_rules.core.odds import Odds, odds

MOST_DICE = 200
BAR_WIDTH = 40
WORTH_DRAWING = 0.0005
_ACING = re.compile(r"(d(?:4|6|8|10|12)(?:\+d(?:4|6|8|10|12)){0,5})([+-][0-9]{1,2})?")


@click.command()
@click.argument("dice")
@click.option("--limit", type=click.IntRange(0, MOST_DICE), help="Hits above this are lost.")
@click.option("--against", metavar="DICE", help="The defence, which must be beaten.")
@click.option("--threshold", type=click.IntRange(0, MOST_DICE), help="The result to reach.  [default: 1 hit, or 4]")
@click.option("--push", type=click.IntRange(0, 20), metavar="EDGE", help="Edge: more dice, 6s roll again, no limit.")
@click.option("--reroll", is_flag=True, help="Edge: misses are rolled once more.")
@click.option("--glitch-at-half", is_flag=True, help="Half the dice showing 1 is a glitch, as in the 4th edition.")
@click.option("--wild/--no-wild", default=None, help="Roll a wild die beside.  [default: with a single die]")
@click.option("--against-wild", is_flag=True, help="The defender rolls a wild die too.")
@click.option("--json", "as_json", is_flag=True, help="Print `success` and the distribution as JSON.")
def command(
    dice: str,
    limit: int | None,
    against: str | None,
    threshold: int | None,
    push: int | None,
    reroll: bool,
    glitch_at_half: bool,
    wild: bool | None,
    against_wild: bool,
    as_json: bool,
) -> None:
    """Show the exact odds of a roll.

    DICE is a pool of six-sided dice, such as 14, or Savage Worlds dice, which ace, such as d8+1 or d4+d8.

    \b
        demigod odds 14 --limit 6 --against 10
        demigod odds 9 --threshold 3 --push 4
        demigod odds d8+1 --against d6
    """
    own = _read(dice, wild)
    if isinstance(own, Pool) and push is not None and reroll:
        raise Refusal("a test takes one use of Edge: --push or --reroll")
    if isinstance(own, Pool):
        own = own._replace(limit=limit, reroll=reroll, glitch_at_half=glitch_at_half)
        own = own if push is None else own.plus(("Edge", push))._replace(limit=None, explode=True)
    elif limit is not None or push is not None or reroll or glitch_at_half:
        raise Refusal("--limit, --push, --reroll and --glitch-at-half are for pools, such as 14")
    defence = None if against is None else _read(against, against_wild)
    if defence is not None and type(defence) is not type(own):
        raise Refusal("both sides roll the same kind of dice: two pools, or two dice such as d8")
    usual = 1 if isinstance(own, Pool) else 4
    test = Test(own, defence, usual if threshold is None else threshold)
    click.echo(json.dumps(_facts(odds(test))) if as_json else "\n".join(_drawing(test, odds(test))))


def _read(text: str, wild: bool | None) -> Dice:
    text = text.lower().replace(" ", "")
    if (pool := re.fullmatch(r"([0-9]{1,3})(?:d6)?", text)) and int(pool[1]) <= MOST_DICE:
        if wild:
            raise Refusal("a wild die goes with a die such as d8, not with a pool")
        return Pool([("dice", int(pool[1]))])
    if acing := _ACING.fullmatch(text):
        single = "+" not in acing[1]
        return Sum(acing[1], [("modifier", int(acing[2] or 0))], aces=True, wild=single if wild is None else wild)
    raise Refusal(f"{quoted(text)} is neither a pool from 0 to {MOST_DICE} nor dice such as d8, d8+1 or d4+d8")


def _facts(chances: Odds) -> dict[str, object]:
    return {
        "success": chances.success,
        "glitch": chances.glitch,
        "critical_glitch": chances.critical,
        "distribution": chances.distribution,
    }


def _drawing(test: Test, chances: Odds) -> Iterator[str]:
    against = f" against {test.against.short()}" if test.against else f" to reach {test.threshold}"
    yield click.style(f"{test.dice.short()}{against}: {chances.success:.1%} success", bold=True)
    yield f"glitch {chances.glitch:.2%}, critical {chances.critical:.2%}\n"
    yield f"{'net' if test.against else 'result':>6}  chance  or more"
    tallest, at_least = max(chances.distribution.values()), 1.0
    for value, chance in chances.distribution.items():
        if chance >= WORTH_DRAWING:
            wins = value >= (1 if test.against else test.threshold)
            bar = ("#" if wins else "-") * round(BAR_WIDTH * chance / tallest)
            yield f"{value:>6}  {chance:6.1%}  {at_least:7.1%}  {click.style(bar, fg='green' if wins else 'red')}"
        at_least -= chance
