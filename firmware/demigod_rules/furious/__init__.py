"""Furious Hacking on the wireless Matrix: easy slice rolls, then opposed ones, and a card for each failure."""
