"""Runs a Vampire: The Masquerade fight, from initiative to torpor.

`Table`, `describe` and `odds` are public. Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nightfight import odds
    from nightfight.table.library import Table
    from nightfight.wording.story import describe

__all__ = ["Table", "describe", "odds"]

_HOMES = {"Table": "nightfight.table.library", "describe": "nightfight.wording.story"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that each command pays only for what it needs.
    if name == "odds":
        return import_module("nightfight.odds")
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    raise AttributeError(f"module 'nightfight' has no attribute {name!r}")
