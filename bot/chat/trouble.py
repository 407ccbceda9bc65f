"""The ways in which a request to Discord fails."""

import aiohttp
import discord

TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, EXPIRED, DMS_TOO_FAST, FORUM, AUTOMOD = 10003, 10008, 10062, 40003, 50008, 200000
CLOSED_THREAD = (50083, 160005)
TIMEOUT = 10  # seconds


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def cause_of(error: Exception) -> str:
    """For the log. The text of a network error may hold a URL, and so an interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def is_refusal(error: Exception) -> bool:
    """Rather than a failure that will pass."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404) and error.code != DMS_TOO_FAST


def is_rejection(error: Exception) -> bool:
    """Of the message itself, rather than of the place or the moment."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.code == AUTOMOD or (
        error.status in (400, 413) and error.code not in (*CLOSED_THREAD, DMS_TOO_FAST, FORUM)
    )


def impatient() -> aiohttp.TraceConfig:
    """Gives up on a request that hangs. discord.py has no setting for that, and shows its session only to a trace.

    Cancelling a call from outside would not do: it could cut short the wait for a rate limit, and block every other.
    """

    async def shorten(session: aiohttp.ClientSession, *_: object) -> None:
        session._timeout = aiohttp.ClientTimeout(total=TIMEOUT)
        session.trace_configs.clear()

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(shorten)
    return trace
