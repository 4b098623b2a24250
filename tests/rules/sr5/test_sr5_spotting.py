"""A table opens by working out what is in sight once for each place. That must match looking from each icon."""

from random import Random

import pytest

from demigod_rules.core.setup import new_game
from demigod_rules.sr5 import spotting
from demigod_rules.sr5_house import network

PERSONAS, HOSTS, DEVICES = ("ann", "bob", "cy", "di"), ("lab", "mall"), ("door", "gun", "cam")
CHOICES = {
    "sr5": {
        "personas": {"silent": [True], "position": [90, 150], "inside": HOSTS, "cable": DEVICES, "offline": [True]},
        "hosts": {"silent": [True], "owner": PERSONAS},
        "devices": {"silent": [True], "position": [150], "wireless": [False], "master": [*PERSONAS, *HOSTS]},
    },
    "sr5-house": {
        "personas": {"silent": [True], "far": [True], "cell": ["uptown"], "inside": HOSTS, "offline": [True]},
        "hosts": {"silent": [True], "far": [True], "cell": ["uptown"], "kind": ["cloud"]},
        "devices": {"far": [True], "cell": ["uptown"], "master": PERSONAS},
    },
}


def random_scenario(rules, rng):
    scenario = {"rules": rules, "files": {f"file-{holder}": {"on": holder} for holder in ("ann", "lab", "cam")}}
    for table, ids in (("personas", PERSONAS), ("hosts", HOSTS), ("devices", DEVICES)):
        keys = CHOICES[rules][table]
        scenario[table] = {each: {key: rng.choice(keys[key]) for key in keys if rng.random() < 0.3} for each in ids}
    return scenario


@pytest.mark.parametrize(("rules", "is_obvious"), [("sr5", spotting.is_obvious), ("sr5-house", network.is_obvious)])
def test_everyone_starts_out_spotting_just_what_is_obvious(rules, is_obvious):
    for seed in range(150):
        game = new_game(random_scenario(rules, Random(seed)))
        for viewer in game.of("persona", "host"):
            assert set(viewer.spotted) == {icon.id for icon in game.icons.values() if is_obvious(viewer, icon)}, seed
