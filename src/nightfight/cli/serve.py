"""The `serve` command's options."""

from pathlib import Path

import click

from nightfight.cli import options


@click.command()
@options.table
@click.option("--host", metavar="H", help="The address to listen on; by default 127.0.0.1.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="P", help="By default 8013; 0 picks one."
)
@options.db
@click.option(
    "--irc",
    multiple=True,
    metavar="URL",
    help="Join ircs://host[:port]/#channel; irc:// has no TLS.",
)
@click.option("--discord", is_flag=True, help="Run the Discord bot.")
@click.option("--config", type=options.FILE, metavar="FILE", help="Settings, as TOML.")
def serve(
    table: str | None,
    host: str | None,
    port: int | None,
    db: Path | None,
    irc: tuple[str, ...],
    discord: bool,
    config: Path | None,
) -> None:
    """Serve the web table and the chat bots, over the saved tables."""
    from nightfight.cli.config import read_config
    from nightfight.cli.paths import database_path
    from nightfight.cli.services import run_services

    settings = read_config(config, host=host, port=port, irc=list(irc), discord=discord)
    run_services(settings, database_path(db), table, served_channel=bool(irc))
