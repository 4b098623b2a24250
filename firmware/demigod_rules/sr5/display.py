"""What screens show of a 5th edition game."""

from demigod_rules.core.display import Badge, Gauge, Link
from demigod_rules.shared.body import BODY_BADGES, BODY_GAUGES
from demigod_rules.sr5.overwatch import LIMIT
from demigod_rules.sr5.sight import HEAT_STEPS

GAUGES = (
    Gauge("overwatch", "Overwatch", "OS", LIMIT),
    Gauge("heat", "Overwatch", "GOD", HEAT_STEPS, coarse=True),
    Gauge("matrix_damage", "Matrix damage", "DMG", "boxes"),
    *BODY_GAUGES,
)
BADGES = (
    Badge("converged", "converged", warning=True),
    Badge("ruined", "ruined", warning=True),
    Badge("bricked", "bricked", warning=True),
    Badge("offline", "offline", warning=True),
    Badge("link_locked", "link-locked", warning=True),
    *BODY_BADGES,
    Badge("located", "located", warning=True),
    Badge("alert", "alert", warning=True),
    Badge("formatted", "formatted", warning=True),
    Badge("crashed", "crashed: {}", warning=True),
    Badge("bomb", "bomb {}", warning=True),
    Badge("glitchy", "glitchy"),
    Badge("deleted", "deleted"),
    Badge("archived", "archived"),
    Badge("protection", "protection {}"),
    Badge("open", "open"),
    Badge("silent", "silent"),
    Badge("direct", "direct"),
    Badge("net_noise", "noise {}"),
    Badge("invited", "invited"),
    Badge("full_defense", "full defense"),
    Badge("seized", "goes first"),
    Badge("jamming", "jamming {}"),
    Badge("sustaining", "sustains {}"),
    Badge("tasks", "tasks {}"),
    Badge("registered", "registered"),
    Badge("questions", "questions {}"),
    Badge("known_overwatch", "OS was {}"),
    Badge("look", "looks like {}"),
    Badge("answers", "{}"),
)
STATS = (
    Badge("attack", "ATK {}"),
    Badge("sleaze", "SLZ {}"),
    Badge("data_processing", "DP {}"),
    Badge("firewall", "FW {}"),
    Badge("rating", "DR {}"),
    Badge("edge_left", "Edge {}"),
    Badge("mode", "{}"),
    Badge("grid", "{} grid"),
    Badge("programs", "{}"),
)
LINKS = (
    Link("master", "slave", "within"),
    Link("on", "file", "within"),
    Link("inside", "inside", "within"),
    Link("run_by", "run by", "within"),
    Link("marks", "marks {}"),
    Link("cable", "cable"),
    Link("snooping", "snoops"),
    Link("pilot", "piloted by"),
    Link("locked_by", "locked by", "threat"),
)
