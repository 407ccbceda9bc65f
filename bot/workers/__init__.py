"""Heavy work runs in processes that leave once idle, so the bot keeps neither their memory nor their mistakes.

A request is one line on standard input. Its answer is a length in four bytes, then that many bytes.
"""

import sys
from collections.abc import Callable

LENGTH = 4


def serve(answer: Callable[[bytes], bytes]) -> None:
    """The worker's side, which imports little to start quickly. It ends when the bot does."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a ruleset may print
    for request in sys.stdin.buffer:
        reply = answer(request)
        answers.write(len(reply).to_bytes(LENGTH) + reply)
        answers.flush()
