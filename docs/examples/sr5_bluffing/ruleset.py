from demigod_rules.core.actions import SIMPLE, Actions, Target
from demigod_rules.core.dice import Pool, Test
from demigod_rules.core.keys import HOST
from demigod_rules.sr5.ruleset import FifthEdition

actions = Actions()


def has_a_mark(intent):
    return None if intent.target.hold else "needs 1 mark, you have 0"


def bluff(intent):
    return Test(Pool([("Hacking", intent.me.hacking), ("Charisma", intent.me.charisma)]), threshold=3)


@actions.add(
    "false-alarm",
    "False alarm",
    "Talks a host out of its alert.",
    cost=SIMPLE,
    target=Target(HOST),
    needs=[has_a_mark],
    test=bluff,
)
def false_alarm(play):
    if play.test().success:
        play.target.alert = False
        play.tell(play.actor, f"{play.target.label} files a fault report.")


class Bluffing(FifthEdition):
    name = "sr5-bluffing"
    title = "SR5, with bluffing"
    modules = (*FifthEdition.modules, actions)


rules = Bluffing()
