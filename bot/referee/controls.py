"""Buttons' ids. They live on in messages already posted, so a pattern may be added to but never changed."""

import re

from bot.engine.refusal import Refusal

NUMBER = "([0-9]{1,18})"
PATTERNS = {
    "press": f"{NUMBER}:{NUMBER}:(.+)",  # fight, prompt, option
    "aim": f"{NUMBER}:{NUMBER}:{NUMBER}",  # fight, prompt, target
    "choose": NUMBER,  # fight
    "back": NUMBER,  # fight
    "join": f"{NUMBER}:([^:]*)",  # fight, seat
    "own": f"{NUMBER}:([^:]*):{NUMBER}",  # fight, seat, character
    "ready": f"{NUMBER}:([^:]*):(.+)",  # fight, seat, name
    "stop": "clock",
    "undo": f"{NUMBER}:{NUMBER}",  # the newest step, how many
    "forget-me": NUMBER,  # when it was asked
    "forget-server": NUMBER,
    "cancel": "it",
}


def make(kind: str, *parts: object) -> str:
    return ":".join(map(str, (kind, *parts)))


def read(control: str) -> tuple[str, tuple[str, ...]]:
    kind, _, rest = control.partition(":")
    if kind not in PATTERNS or not (match := re.fullmatch(PATTERNS[kind], rest)):
        raise Refusal("That is not one of my buttons. /fight status posts the current ones.")
    return kind, match.groups()


def prompt_of(control: str) -> int | None:
    match = re.fullmatch(f"press:{PATTERNS['press']}", control)
    return int(match[2]) if match else None
