"""`demigod revoke`: shuts a lost prop out."""

from contextlib import closing
from pathlib import Path

import click

from demigod_hub.store import Store, served_data_folder


@click.command()
@click.argument("name")
@click.option("--data", type=click.Path(path_type=Path, file_okay=False), help="The hub's data folder.")
def command(name: str, data: Path | None) -> None:
    """Shut a lost prop out of this hub.

    Its password stops working at once, and its seat is free for another prop. The hub may be running or not.
    `demigod provision NAME` lets it in again, with a new password.
    """
    with closing(Store(data or served_data_folder())) as store:
        store.remove_prop(name)
    click.echo("Revoked. Its demigod.toml no longer works.")
