"""A worker: it answers requests until the bot goes. It imports only what they need, so as to start quickly."""

import pkgutil
import sys
from contextlib import suppress
from typing import BinaryIO

from bot.workers import HEADER, frame


class BotGone(Exception):
    """The bot has stopped or was killed, so no one is left to answer."""


def read_exactly(size: int) -> bytes:
    data = sys.stdin.buffer.read(size)
    if len(data) < size:
        raise BotGone
    return data


def read_frame() -> bytes:
    return read_exactly(int.from_bytes(read_exactly(HEADER)))


def write_frame(answers: BinaryIO, data: bytes) -> None:
    unsent = memoryview(frame(data))
    try:
        while unsent:
            unsent = unsent[answers.write(unsent) :]
    except OSError:
        raise BotGone from None


def serve(first_function: str) -> None:
    # Unbuffered, or Python would try a broken pipe again as it exits, and complain in the host's log.
    with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as answers:
        sys.stdout = sys.stderr  # a ruleset may print, even as it is imported
        pkgutil.resolve_name(first_function)  # imported ahead of its request, if the pool is warming up
        while True:
            function = pkgutil.resolve_name(read_frame().decode())
            write_frame(answers, function(read_frame()))


with suppress(BotGone):
    serve(sys.argv[1])
