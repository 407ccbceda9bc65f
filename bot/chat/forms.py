"""Forms as Discord's modals. Nothing is kept between opening one and submitting it, so a restart loses none."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import discord

from bot.chat import pages, render
from bot.chat.pages import Block, Page
from bot.chat.render import SELECT, Json
from bot.engine import typed
from bot.engine.markup import markdown, small
from bot.engine.refusal import Refusal
from bot.referee.messages import Box, Control, Form

AGAIN = "again:"  # before the id of the button that opens the form
INPUT, LABEL = 4, 18
TITLE, HINT, TYPED = 45, 100, 1000  # characters


class Drawn(discord.ui.Modal):
    """A form as Discord's JSON. Its id is that of the button that opened it."""

    def __init__(self, form: Form, control: str) -> None:
        super().__init__(title=form.title[:TITLE], custom_id=control)
        self.form = form
        self.stop()  # so that discord.py does not keep it

    def to_components(self) -> list[Json]:
        return [*map(question, self.form.boxes)]


def question(box: Box) -> Json:
    field: Json = {"custom_id": box.key, "required": box.required}
    if box.choices:
        chosen = box.value.split("\n")
        options = [
            render.option(choice) | {"default": choice.chosen or choice.id in chosen}
            for choice in box.choices[: pages.MENU]
        ]
        most = len(options) if box.several else 1
        field |= {"type": SELECT, "options": options, "min_values": int(box.required), "max_values": most}
    else:
        field |= {"type": INPUT, "style": 1, "max_length": max(TYPED, len(box.value))}
        if box.value:
            field["value"] = box.value
    hint = {"description": box.hint[:HINT]} if box.hint else {}
    return {"type": LABEL, "label": box.label[:TITLE], **hint, "component": field}


def submitted(data: Mapping[str, Any]) -> dict[str, str]:
    fields = [label["component"] for label in data["components"]]
    return {
        field["custom_id"]: "\n".join(map(typed.clean, field.get("values") or [field.get("value") or ""]))
        for field in fields
    }


class Retry(Refusal):
    """The refusal of a form that is still open. It quotes what was entered, and that is where Try again finds it."""

    def __init__(self, reason: str, form: Form, answers: Mapping[str, str]) -> None:
        super().__init__(reason)
        self.entered = [line for box in form.boxes for line in quoted(box, answers.get(box.key, ""))]

    def page(self, control: str, link: pages.Link) -> Page:
        echo = [markdown(small(line)) for line in self.entered]
        again = [[Control(id=AGAIN + control, label="Try again", style="main")]]
        while True:
            page = Page(story=pages.lines([str(self)], link), blocks=[Block("\n".join(echo), [], again)])
            if page.fits() or not echo:
                return page
            echo.remove(max(echo, key=len))


def quoted(box: Box, answer: str) -> Iterator[str]:
    labels = {choice.id: choice.label for choice in box.choices}
    for value in answer.splitlines():
        yield f"{box.label}: {labels.get(value, value)}"


def refilled(form: Form, refusal: discord.Message) -> Form:
    texts = [part.content for part in render.walk(refusal.components) if isinstance(part, discord.TextDisplay)]
    echo = re.sub(r"\\(.)", r"\1", texts[-1]).split("\n")

    def filled(box: Box) -> Box:
        start = f"-# {box.label}: "
        values = [line.removeprefix(start) for line in echo if line.startswith(start)]
        choices = [choice.model_copy(update={"chosen": choice.label in values}) for choice in box.choices]
        return replace(box, value="" if choices else "".join(values), choices=choices)

    return Form(form.title, [*map(filled, form.boxes)])
