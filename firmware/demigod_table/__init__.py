"""One game in play: scenario, seats, pending rolls, journal and undo."""
