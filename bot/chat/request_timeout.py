"""Giving up on a request that hangs, for which discord.py has no setting.

Cancelling a call from outside would not do: it could cut short the wait for a rate limit, and block every other.
"""

import asyncio
from typing import Any

import aiohttp
from aiohttp.connector import Connection

from bot.chat import trouble


class ImpatientConnector(aiohttp.TCPConnector):
    """Cuts a connection that one request has held for too long. The gateway's is left alone."""

    def __init__(self) -> None:
        super().__init__(limit=0)  # as discord.py's own: any number of connections
        self.patience = aiohttp.ClientTimeout(connect=trouble.TIMEOUT)

    async def connect(self, req: aiohttp.ClientRequest, traces: Any, *_: Any, **__: Any) -> Connection:
        connection = await super().connect(req, traces, self.patience)
        if aiohttp.hdrs.UPGRADE not in req.headers:
            alarm = asyncio.get_running_loop().call_later(trouble.TIMEOUT, cut, connection)
            connection.add_callback(alarm.cancel)  # called once the request lets go of it
        return connection


def cut(connection: Connection) -> None:
    if connection.protocol is not None and connection.transport is not None:  # a protocol is a queue, and may be empty
        connection.protocol.set_exception(TimeoutError())
        connection.transport.abort()
