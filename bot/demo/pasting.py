"""A command pasted as text, as the manual writes them. Discord's own client reads these; the simulator's does not."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from simcord import MemberActor
from simcord.enums import OptionType
from simcord.interactions import command_leaves

Spec = dict[str, Any]
BOOLEANS = {"true": True, "false": False}
OPTION_NAME = re.compile(r'(?:^|\s)([a-z][a-z_-]*):(?=(?:[^"]*"[^"]*")*[^"]*$)')  # unless it is between quotes


class Unreadable(Exception):
    """The text tells the user what is wrong with the command."""


def read(text: str, commands: Iterable[Spec], members: Iterable[MemberActor]) -> tuple[str, dict[str, object]]:
    """The command's name and its options. A value runs up to the next option's name, and may be in quotes."""
    leaves = {" ".join(path): leaf for command in commands for path, leaf in command_leaves(command)}
    text = text.strip().removeprefix("/")
    name = next((name for name in leaves if f"{text} ".startswith(f"{name} ")), None)
    if name is None:
        raise Unreadable("There is no such command. Type / to see them all.")
    specs = {option["name"]: option for option in leaves[name].get("options") or []}
    loose, *parts = OPTION_NAME.split(text.removeprefix(name).strip())
    typed = dict(zip(parts[::2], parts[1::2], strict=True))
    if loose and specs and (first := next(iter(specs))) not in typed:
        typed[first] = loose  # the first option needs no name
        loose = ""
    if unknown := loose or next((option for option in typed if option not in specs), ""):
        raise Unreadable(f"/{name} has no option “{unknown}”. It has: {', '.join(specs) or 'none'}.")
    people = {member.name.lower(): member for member in members}
    return name, {option: value_of(specs[option], value.strip(), people) for option, value in typed.items()}


def value_of(spec: Spec, text: str, people: Mapping[str, MemberActor]) -> object:
    """The text as the kind of value that the option takes."""
    text = text[1:-1] if re.fullmatch('"[^"]*"', text) else text
    for choice in spec.get("choices") or []:
        if text.lower() == choice["name"].lower():
            return choice["value"]
    try:
        match spec["type"]:
            case OptionType.STRING:
                return text
            case OptionType.INTEGER:
                return int(text.replace("−", "-"))
            case OptionType.NUMBER:
                return float(text)
            case OptionType.BOOLEAN:
                return BOOLEANS[text.lower()]
            case OptionType.USER:
                return people[text.removeprefix("@").lower()]
    except (ValueError, KeyError):
        pass
    raise Unreadable(f"“{text}” will not do for {spec['name']}. Type the command, and pick a value from its list.")
