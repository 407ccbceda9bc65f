"""A worker, given the function that answers. It imports little, to start quickly, and ends when the bot does."""

import pkgutil
import sys

from bot.workers import LENGTH

answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a ruleset may print, even as it is imported
answer = pkgutil.resolve_name(sys.argv[1])
for request in sys.stdin.buffer:
    reply = answer(request)
    answers.write(len(reply).to_bytes(LENGTH) + reply)
    answers.flush()
