"""The `fracas` command."""

import argparse
import asyncio
import contextlib
import gc
import importlib.util
import io
import logging
import re
import signal
import sys
from pathlib import Path

import aiohttp
import discord
from pydantic import ValidationError

from bot.chat.client import Fracas
from bot.hosting import health
from bot.hosting.check import Checker
from bot.mistake import Mistake
from bot.settings import Settings
from bot.store.database import Unavailable
from bot.store.files import Unusable, back_up

GET_A_TOKEN = """\
Create an application at https://discord.com/developers/applications, press Reset Token on its Bot page,
and put DISCORD_TOKEN=<the token> in the environment or in a file named .env.
To try Fracas with no token at all, run: fracas demo"""
REJECTED = f"Discord does not accept that DISCORD_TOKEN.\n{GET_A_TOKEN}"
AUTHENTICATION_FAILED = 4004  # the code with which Discord closes the gateway
UNREACHABLE = (aiohttp.ClientError, ConnectionError, TimeoutError, discord.HTTPException, discord.GatewayNotFound)


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="fracas", description="A Discord bot that referees tabletop combat.")
    commands = root.add_subparsers(dest="command")
    commands.add_parser("run", help="run the bot (the default)")
    demo = commands.add_parser("demo", help="play in the browser on a simulated server, with no token")
    demo.add_argument("--port", type=int, help="the port on 127.0.0.1 (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="a new file to write")
    check = commands.add_parser("check", help="try the token, the commands and each kind of message on Discord")
    check.add_argument("--channel", type=int, metavar="ID", help="post test messages there, and delete them")
    commands.add_parser("health", help="say whether the running bot's timers and gateway are alive")
    return root


def main() -> int:
    """Run the command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # on Windows, redirected output has a narrow code page
    try:
        return carry_out(parser().parse_args())
    except (Mistake, Unusable) as mistake:
        print(mistake, file=sys.stderr)
        return 2
    except UNREACHABLE as error:
        print(f"Cannot reach Discord ({type(error).__name__}). Check the network, and start again.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0


def carry_out(arguments: argparse.Namespace) -> int:
    match arguments.command:
        case "demo":
            demo(arguments.port, browser=not arguments.no_browser)
        case "backup":
            back_up(read_settings().fracas_database, arguments.file)
            print(f"Backed up to {arguments.file}")
        case "check":
            return asyncio.run(check(read_settings(), arguments.channel))
        case "health":
            return report_health(read_settings())
        case _:
            asyncio.run(run(read_settings()))
    return 0


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:  # its own text would quote the values
        problems = [
            f"{str(each['loc'][0]).upper()}: {each['msg'].removeprefix('Value error, ')}" for each in error.errors()
        ]
        raise Mistake("\n".join([*problems, "Mend that in the environment or in .env."])) from None
    except (UnicodeDecodeError, OSError):
        raise Mistake("The .env file cannot be read. Save it as UTF-8, where this user may read it.") from None


def demo(port: int | None, *, browser: bool) -> None:
    if not importlib.util.find_spec("simcord"):
        raise Mistake('The demo needs the "demo" extra. In a checkout: uv run fracas demo, or pip install ".[demo]"')
    from bot.demo import play

    asyncio.run(play(port, browser=browser))


def report_health(settings: Settings) -> int:
    if health.is_alive(settings.fracas_database):
        print("Fracas is running.")
        return 0
    print("Fracas is not running on this database, or its timers or its gateway have stopped. See its log.")
    return 1


async def check(settings: Settings, channel: int | None) -> int:
    checker = Checker(settings.fracas_database, dev_guild=settings.fracas_dev_guild)
    try:
        await checker.examine(token_of(settings), channel)
    except Mistake as mistake:
        checker.report("Login", str(mistake), well=False)
    except discord.LoginFailure:
        checker.report("Login", REJECTED, well=False)
    finally:
        await checker.close_store()
        await checker.http.close()
    return int(checker.failed)


def token_of(settings: Settings) -> str:
    if not settings.token:
        raise Mistake(f"DISCORD_TOKEN is not set.\n{GET_A_TOKEN}")
    if not re.fullmatch("[!-~]+", settings.token):
        raise Mistake(REJECTED)
    return settings.token


async def run(settings: Settings) -> None:
    """Run the bot until it is told to stop, or Discord turns it away."""
    token = token_of(settings)
    configure_logging(settings.fracas_log_level)
    stop = asyncio.Event()
    stop_on_sigterm(stop)
    bot = Fracas(
        settings.fracas_database, dev_guild=settings.fracas_dev_guild, forget_after=settings.fracas_forget_after
    )
    try:
        await bot.open()  # before logging in, so that a bad file never spends one of Discord's daily identifies
    except Unavailable as error:
        raise Mistake(f"{bot.database} cannot be written ({error}). {error.fix}, then start again.") from None
    await serve(bot, token, stop)


async def serve(bot: Fracas, token: str, stop: asyncio.Event) -> None:
    running = asyncio.create_task(start(bot, token))
    stopping = asyncio.create_task(stop.wait())
    beating = asyncio.create_task(health.beat(bot))
    try:
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
    except discord.LoginFailure:
        raise Mistake(REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise Mistake(REJECTED) from None
        raise ConnectionError from error
    finally:
        beating.cancel()
        if not bot.timers.is_running():  # still logging in, which closing would otherwise make fail aloud
            running.cancel()
        await bot.close()
        running.cancel()
        await asyncio.gather(running, beating, return_exceptions=True)


async def start(bot: Fracas, token: str) -> None:
    await bot.login(token)
    tune_interpreter()  # with the cogs loaded
    await bot.connect()


def tune_interpreter() -> None:
    gc.collect()
    gc.freeze()  # or every full collection would walk all of the libraries, and stall a press
    sys.setswitchinterval(0.001)  # a commit waits this long for the interpreter, before the disk and after


def stop_on_sigterm(stop: asyncio.Event) -> None:
    with contextlib.suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)


def configure_logging(level: str) -> None:
    """Log at `level`. Libraries stay at INFO or quieter: below it they log payloads, and interactions' tokens."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger().setLevel(max(logging.getLevelNamesMapping()[level], logging.INFO))
    logging.getLogger("bot").setLevel(level)
