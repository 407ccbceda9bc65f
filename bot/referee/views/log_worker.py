"""Run as a process: a long log on standard input; each file's name and text on standard output, between NULs."""

import sys

from bot.referee.messages import Logbook
from bot.referee.views.log import written

if __name__ == "__main__":
    files = written(Logbook.model_validate_json(sys.stdin.buffer.read()))
    sys.stdout.buffer.write(b"\0".join(part.encode() for file in files for part in (file.name, file.text)))
