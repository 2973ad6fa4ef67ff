"""Discord's users as the table knows them."""

from collections.abc import Container

import discord

from nightfight.store.records import Seating
from nightfight.table.roles import Rank, Speaker

_LOGIN = "discord:"


def player(user: discord.abc.User) -> Speaker:
    return Speaker(f"{_LOGIN}{user.id}", user.display_name)


def rank_of(interaction: discord.Interaction, hosts: Container[int]) -> Rank:
    """A channel's managers are its Storytellers, as is whoever is alone with the bot."""
    if interaction.user.id in hosts:
        return "host"
    manages = interaction.guild_id is None or interaction.permissions.manage_channels
    return "storyteller" if manages else "player"


def user_at(seating: Seating, seat: int | None) -> int | None:
    """The Discord user who sits there, if one does."""
    logins = seating.seats[seat].logins if seat in seating.seats else ()
    return next(filter(None, map(user_behind, logins)), None)


def user_behind(login: str) -> int | None:
    id_ = login.removeprefix(_LOGIN)
    return int(id_) if login.startswith(_LOGIN) and id_.isdecimal() else None
