"""Stored JSON carries a version, and is upgraded on every read."""

import json
import zlib
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from bot.engine.refusal import Refusal

M = TypeVar("M", bound=BaseModel)

# UPGRADES[n] turns version n + 1 into version n + 2. It is given the model being read, and its data.
UPGRADES: list[Callable[[type[BaseModel], Any], Any]] = []


class Damaged(Exception):
    pass


def prefix() -> str:
    return f'{{"version":{len(UPGRADES) + 1},"data":'


def dump(model: BaseModel, only: set[str] | None = None) -> str:
    return f"{prefix()}{model.model_dump_json(include=only)}}}"


def load(model: type[M], text: str) -> M:
    try:
        if text.startswith(current := prefix()):
            return model.model_validate_json(text[len(current) : -1])
        stored = json.loads(text)
        if stored["version"] > len(UPGRADES) + 1:
            raise Refusal("That was saved by a newer version of Fracas, and is untouched. Ask the host to upgrade.")
        data = stored["data"]
        for upgrade in UPGRADES[stored["version"] - 1 :]:
            data = upgrade(model, data)
        return model.model_validate(data)
    except (ValueError, LookupError, TypeError) as error:
        raise Damaged(f"unreadable {model.__name__}") from error


def pack(model: BaseModel) -> bytes:
    return zlib.compress(dump(model).encode(), 1)


def unpack(model: type[M], blob: bytes) -> M:
    try:
        return load(model, zlib.decompress(blob).decode())
    except (zlib.error, TypeError, ValueError) as error:
        raise Damaged(f"unreadable {model.__name__}") from error
