"""The commands of the house rules, by theme."""
