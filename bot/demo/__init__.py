"""`fracas demo`: the real cogs on a simulated server, in the browser, until the user stops it."""

import asyncio
import contextlib
import re
import signal
import tempfile
import threading
import time
import webbrowser
from pathlib import Path

import simcord

from bot.chat.client import Fracas
from bot.demo.live import LivePreview
from bot.demo.server import DIRECTIONS, set_up
from bot.mistake import Mistake


async def play(port: int | None, *, browser: bool) -> None:
    if not 0 <= (port or 0) <= 65535:
        raise Mistake("--port must be from 1 to 65535. Leave it out to take any free one.")
    stop = asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    with tempfile.TemporaryDirectory(prefix="fracas-demo-") as folder:
        bot = Fracas(Path(folder) / "demo.db", shard_count=1)
        env = simcord.Env(bot, settle_timeout=60)  # /fight odds can outlast the default
        env.backend.bot_user.name = "Fracas"
        env.backend.clock.advance(max(time.time() - env.now().timestamp(), 0))
        async with contextlib.AsyncExitStack() as stack:
            stack.push_async_callback(env.shutdown)
            stack.push_async_callback(bot.close_store)
            await env.start()
            preview = LivePreview(env, await set_up(env), port or 0)
            try:
                await stack.enter_async_context(preview)
            except simcord.SetupError as error:
                if not isinstance(error.__cause__, OSError):
                    raise
                raise Mistake(f"Port {port} is in use, or not allowed. Choose another, or leave --port out.") from None
            invite(preview.url, browser=browser)
            await preview.keep_time(stop)


def invite(url: str, *, browser: bool) -> None:
    """Print the address and the directions, and open the page."""
    print(f"The demo is at {url}\n\n{re.sub('[*`]', '', DIRECTIONS)}\nCtrl-C stops it. Nothing is kept.", flush=True)
    if browser:  # opening some browsers blocks until they close
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
