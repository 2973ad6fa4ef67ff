"""Options that several commands share."""

from pathlib import Path

import click

# Whether it can be read is found out later: that is exit code 1, not wrong usage.
FILE = click.Path(path_type=Path, readable=False)

db = click.option(
    "--db", type=FILE, metavar="FILE", help="The database; by default, one in your data folder."
)
table = click.option("--table", metavar="NAME", help="The table, which is made if it is new.")
json = click.option("--json", is_flag=True, help="Print JSON, one object a line.")
seed = click.option("--seed", type=int, metavar="N", help="Make the dice fall alike each time.")
rules = click.option(
    "--rules", metavar="NAME|FILE", help="channel (the default), revised, v20 or a house-rule file."
)
