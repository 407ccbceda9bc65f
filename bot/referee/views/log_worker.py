"""A worker's function: it is given a long log, and answers with each file's name and text, between NULs."""

from bot.referee.messages import Logbook
from bot.referee.views.log import written


def write(request: bytes) -> bytes:
    files = written(Logbook.model_validate_json(request))
    return b"\0".join(part.encode() for file in files for part in (file.name, file.text))
