"""Forms as Discord's modals. Nothing is kept between opening one and submitting it, so a restart loses none."""

import re
import secrets
from collections.abc import Mapping
from typing import Any

import discord

from bot.chat import pages, render
from bot.chat.render import SELECT, Json
from bot.engine import typed
from bot.referee.messages import Box, Control, Form

INPUT, LABEL = 4, 18  # Discord's component types
ONE_LINE, TALL = 1, 2  # its styles of text input
TITLE, HINT, LINE, PARAGRAPHS = 45, 100, 1000, 4000  # characters
TAG = re.compile("^~[0-9a-f]{8}:")


def tagged(control: str) -> str:
    """A button's id, made unique."""
    return f"~{secrets.token_hex(4)}:{control}"


def untagged(control: str) -> str:
    return TAG.sub("", control)


class Drawn(discord.ui.Modal):
    """A form as Discord's JSON.

    Its id is that of the button that opened it, tagged anew each time: an iPhone shows what it first saw under an id.
    """

    def __init__(self, form: Form, control: str) -> None:
        super().__init__(title=shortened(form.title, TITLE), custom_id=tagged(control))
        self.form = form
        self.stop()  # so that discord.py does not keep it

    def to_components(self) -> list[Json]:
        return [question(box) for box in self.form.boxes]


def shortened(text: str, longest: int) -> str:
    """The text within so many UTF-16 units, the longer of the ways that Discord might count, with “…” if it is cut."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * longest:
        return text
    return units[: 2 * (longest - 1)].decode("utf-16-le", "ignore") + "…"


def question(box: Box) -> Json:
    field = menu(box) if box.choices else text_input(box)
    field |= {"custom_id": box.key, "required": box.required}
    hint = {"description": shortened(box.hint, HINT)} if box.hint else {}
    return {"type": LABEL, "label": shortened(box.label, TITLE), **hint, "component": field}


def menu(box: Box) -> Json:
    values = box.value.split("\n")

    def is_ticked(choice: Control) -> bool:
        return choice.chosen or choice.id in values

    choices = box.choices
    if len(choices) > pages.MENU:  # a ticked one that was left out would come back unticked
        choices = sorted(choices, key=is_ticked, reverse=True)[: pages.MENU]
    options = [render.option(choice) | {"default": is_ticked(choice)} for choice in choices]
    most = len(options) if box.several else 1
    return {"type": SELECT, "options": options, "min_values": int(box.required), "max_values": most}


def text_input(box: Box) -> Json:
    field: Json = {"type": INPUT, "style": ONE_LINE, "max_length": max(LINE, len(box.value))}
    if box.paragraphs:
        field |= {"style": TALL, "max_length": PARAGRAPHS}
    if box.value:
        field["value"] = box.value
    return field


def submitted(data: Mapping[str, Any]) -> dict[str, str]:
    """Each box's cleaned answer, by its key. A menu's values come a line each, as do a tall box's lines."""
    answers = {}
    for label in data["components"]:
        field = label["component"]
        lines = field.get("values") or re.split("\r\n?|\n", field.get("value") or "")
        answers[field["custom_id"]] = "\n".join(map(typed.clean, lines)).strip("\n")
    return answers
