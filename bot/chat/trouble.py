"""The ways in which a request to Discord fails."""

import aiohttp
import discord

TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
TIMEOUT = 10  # seconds that a request may take

# Discord's error codes
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
EXPIRED = 10062
DMS_TOO_FAST = 40003
TOO_LARGE = 40005
ALREADY_ANSWERED = 40060
FORUM = 50008
CLOSED_THREAD = (50083, 160005)
AUTOMOD = 200000
UPLOADS_LIMITED = 400001
OLD_MESSAGE_EDITS = 30046
PASSING = (DMS_TOO_FAST, OLD_MESSAGE_EDITS)  # limits of rate, whatever status they come with


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def status_of(error: BaseException) -> int:
    return error.status if isinstance(error, discord.HTTPException) else 0


def cause_of(error: BaseException) -> str:
    """What the log says of it. The text of a network error may hold a URL, and so an interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def is_refusal(error: Exception) -> bool:
    """Whether Discord has said no, as opposed to a failure that will pass."""
    return status_of(error) in (400, 403, 404) and code_of(error) not in PASSING


def is_rejection(error: Exception, *, uploading: bool = False) -> bool:
    """Whether Discord objects to the message itself, and not to the place or the moment, so a plainer one may do."""
    if code_of(error) in (*CLOSED_THREAD, *PASSING, FORUM, ALREADY_ANSWERED):
        return False
    return status_of(error) in (400, 413) or code_of(error) == AUTOMOD or (uploading and status_of(error) == 403)
