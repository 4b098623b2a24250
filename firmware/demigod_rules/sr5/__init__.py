"""Shadowrun 5th edition: marks, noise, grids and the Overwatch Score."""
