"""Shadowrun 4's Matrix: nodes, accounts, extended tests and alerts. `layshad` builds on it."""
