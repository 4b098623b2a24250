"""Turns a character builder's save into a persona's scenario keys. `chummer.read_character` is the way in."""
