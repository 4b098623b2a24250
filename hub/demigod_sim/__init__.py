"""The real firmware on mock pins, shown in a browser: the simulation's table, and phones as props."""
