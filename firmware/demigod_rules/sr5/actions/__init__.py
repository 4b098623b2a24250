"""The commands of the 5th edition, by theme."""
