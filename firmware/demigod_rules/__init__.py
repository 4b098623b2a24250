"""The rules: standard library only, no I/O, a folder for each ruleset."""
