"""Props on mocks, shown in a browser: the simulation and phones."""
