"""Stored JSON carries a version, and is upgraded on every read."""

import json
import zlib
from collections.abc import Callable
from importlib.resources import files
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict

from bot.engine.refusal import Refusal
from bot.engine.upgrades import bring_up_to_date, revision

M = TypeVar("M", bound=BaseModel)

# UPGRADES[n] turns version n + 1 into version n + 2. It is given the model being read, and its data.
UPGRADES: list[Callable[[type[BaseModel], Any], Any]] = []


# Snapshots and log entries are too short to compress well alone, so zlib is primed with text typical of them.
# That file is stored format: changing it makes every stored fight unreadable.
COMMON = b"".join((files("bot.store") / "common.txt").read_bytes().splitlines())
HUGE = 50_000  # characters. More than this is packed in haste, so as not to hold up other servers.
# For a model whose text seldom comes again. Pydantic would keep its last 16,000 short strings, which pins 1.5 MiB.
READ_ONCE = ConfigDict(cache_strings="keys")


class Damaged(Exception):
    """What was stored cannot be read."""


def prefix(model: type[BaseModel]) -> str:
    """How up-to-date JSON of this model begins: our version, and the ruleset's revision once it has one."""
    own = f'"revision":{revision(model)},' if revision(model) else ""
    return f'{{"version":{len(UPGRADES) + 1},{own}"data":'


def dump(model: BaseModel, only: set[str] | None = None) -> str:
    return f"{prefix(type(model))}{model.model_dump_json(include=only)}}}"


def load(model: type[M], text: str) -> M:
    """Read stored JSON, upgrading it if it is older. Raises Damaged, or a Refusal if it is newer."""
    try:
        if text.startswith(current := prefix(model)):
            return model.model_validate_json(text[len(current) : -1])
        stored = json.loads(text)
        if stored["version"] > len(UPGRADES) + 1:
            raise Refusal("That was saved by a newer version of Fracas, and is untouched. Ask the host to upgrade.")
        data = stored["data"]
        for upgrade in UPGRADES[stored["version"] - 1 :]:
            data = upgrade(model, data)
        bring_up_to_date(model, data, stored.get("revision", 0))
        return model.model_validate(data)
    except (ValueError, LookupError, TypeError) as error:
        raise Damaged(f"unreadable {model.__name__}") from error


def compress(text: str) -> bytes:
    level = 3 if len(text) < HUGE else 1
    packer = zlib.compressobj(level, wbits=13, memLevel=4, zdict=COMMON)  # small tables are quick to set up
    return packer.compress(text.encode()) + packer.flush()


def decompress(blob: bytes) -> str:
    try:
        return zlib.decompressobj(zdict=COMMON).decompress(blob).decode()
    except (zlib.error, TypeError, ValueError) as error:
        raise Damaged("unreadable bytes") from error


def pack(model: BaseModel) -> bytes:
    return compress(dump(model))


def unpack(model: type[M], blob: bytes) -> M:
    return load(model, decompress(blob))
