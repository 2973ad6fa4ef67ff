"""Where tables are kept unless the user says otherwise."""

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("nightfight", appauthor=False)


def database_path(chosen: Path | None) -> Path:
    return chosen or data_folder() / "tables.db"
