"""The entry point, and the last line of defence against a traceback."""

import io
import os
import sys
from typing import Annotated

from typer import Exit, Option, Typer

from nightfight.cli import play, serve, sim, tables
from nightfight.rules.refusal import Refusal

app = Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (play.demo, play.play, play.run, play.roll, play.odds, play.sheet):
    app.command()(command)
app.command()(sim.sim)
app.command()(serve.serve)
app.add_typer(tables.app, name="tables")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"nightfight {version('nightfight')}")
        raise Exit


@app.callback()
def _nightfight(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Run a Vampire: The Masquerade fight. To see one: nightfight demo"""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise refuse most of the world's names.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        app(prog_name="nightfight")
    except Refusal as refusal:
        sys.exit(refusal.message)
    except OSError as error:
        sys.exit(f"{error.filename or 'Input or output'}: {error.strerror}.")
    except Exception as error:
        if os.environ.get("NIGHTFIGHT_DEBUG"):
            raise
        sys.exit(
            f"nightfight failed with {type(error).__name__}: {error}. Saved tables are unharmed."
            " Please report it; NIGHTFIGHT_DEBUG=1 shows the details."
        )
