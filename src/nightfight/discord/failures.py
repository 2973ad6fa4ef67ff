"""Telling a request that Discord refused from one that is worth sending again."""

from http import HTTPStatus

import aiohttp
import discord

FAILURES = (OSError, aiohttp.ClientError, discord.HTTPException)


def is_final(error: BaseException) -> bool:
    """As with a missing permission, a deleted channel or an archived thread."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status < HTTPStatus.INTERNAL_SERVER_ERROR
        and error.status != HTTPStatus.TOO_MANY_REQUESTS
    )
