"""The `serve` command's options."""

from pathlib import Path
from typing import Annotated

from typer import Option

from nightfight.cli.options import Db, TableName


def serve(
    table: TableName = None,
    host: Annotated[
        str | None, Option(metavar="H", help="The address to listen on; by default 127.0.0.1.")
    ] = None,
    port: Annotated[
        int | None,
        Option(metavar="P", min=0, max=65535, help="By default 8013; 0 picks a free one."),
    ] = None,
    db: Db = None,
    irc: Annotated[
        list[str] | None,
        Option(metavar="URL", help="Join ircs://host[:port]/#channel; irc:// has no TLS."),
    ] = None,
    discord: Annotated[bool, Option("--discord", help="Run the Discord bot.")] = False,
    config: Annotated[Path | None, Option(metavar="FILE", help="Settings, as TOML.")] = None,
) -> None:
    """Serve the web table and the chat bots, over the saved tables."""
    from nightfight.cli.config import read_config
    from nightfight.cli.paths import database_path
    from nightfight.cli.services import run_services

    settings = read_config(config, host=host, port=port, irc=irc or [], discord=discord)
    run_services(settings, database_path(db), table, served_channel=bool(irc))
