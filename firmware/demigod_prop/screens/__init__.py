"""What a player sees on a deck or a commlink. None of it knows a ruleset by name."""
