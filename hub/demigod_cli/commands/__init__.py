"""Each module here is a subcommand of the same name, and defines `command`."""
