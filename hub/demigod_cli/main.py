"""Finds subcommands by module name, and imports only the one that runs."""

import importlib
import io
import pkgutil
import sys
from typing import Any

import click

from demigod_cli import commands
from demigod_rules.core.errors import Refusal, unknown


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in pkgutil.iter_modules(commands.__path__):
            if module.name.rstrip("_") == cmd_name:
                command: click.Command = importlib.import_module(f"{commands.__name__}.{module.name}").command
                return command
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        raise click.UsageError(unknown("command", cmd_name, self.list_commands(ctx)), ctx)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a letter of someone's name
            sys.stdout.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click ends quietly on this one
            raise
        except OSError as error:
            raise click.ClickException(str(error)) from None
        except Refusal as refusal:
            raise click.ClickException(refusal.for_gm) from None


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="demigod")
def main() -> None:
    """Run Shadowrun's Matrix at the table, on Raspberry Pi props, phones or one PC.

    \b
    New here? `demigod sim` opens a whole table in your browser.
    `demigod COMMAND --help` explains each command, with examples.
    """
