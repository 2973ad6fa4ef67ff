"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Db = Annotated[
    Path | None,
    Option("--db", metavar="FILE", help="The database; by default, one in your data folder."),
]
TableName = Annotated[
    str | None, Option("--table", metavar="NAME", help="The table, which is made if it is new.")
]
Json = Annotated[bool, Option("--json", help="Print JSON, one object a line.")]
Seed = Annotated[int | None, Option(metavar="N", help="Make the dice fall the same way each time.")]
Rules = Annotated[
    str | None,
    Option(metavar="NAME|FILE", help="channel (the default), revised, v20 or a house-rule file."),
]
