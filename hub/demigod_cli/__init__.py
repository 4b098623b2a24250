"""The `demigod` command: one module for each subcommand."""
