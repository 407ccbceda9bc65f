"""Refusing a form without losing what was entered in it.

The refusal quotes the answers, and its Try again button reads them back, so they outlive a restart. An answer that is
too long for a message waits in memory instead.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

import discord

from bot.chat import forms, pages
from bot.chat.pages import Block, Page
from bot.engine.markup import markdown, small
from bot.engine.refusal import Refusal
from bot.referee.messages import Box, Control, Form

AGAIN = "again:"  # before the id of the button that opens the form
MOST_KEPT = 200  # refusals whose long answers are remembered
NOT_QUOTED = " is too long to quote. Try again has all of it."
LOST = "What you entered here was too long for me to keep. Please enter it again."


class RefusedForm(Refusal):
    """The refusal of a form that can still be sent again."""

    def __init__(self, reason: str, form: Form, answers: Mapping[str, str]) -> None:
        super().__init__(reason)
        self.form = form
        self.answers = answers


class RefusedForms:
    def __init__(self) -> None:
        self.unquoted: dict[str, dict[str, str]] = {}  # by the id of a Try again button, then by box

    def page(self, refused: RefusedForm, control: str, link: pages.Link) -> Page:
        """The reason, as many of the answers as will fit, and Try again."""
        again = Control(id=AGAIN + forms.tagged(control), label="Try again", style="main")
        reason = pages.lines([str(refused)], link)
        boxes = {box.key: box for box in refused.form.boxes if refused.answers.get(box.key)}
        quotes = {key: quote(box, refused.answers[key]) for key, box in boxes.items()}

        def drawn() -> Page:
            return Page(story=reason, blocks=[Block("\n".join(quotes.values()), [], [[again]])])

        for key in sorted(quotes, key=lambda key: len(quotes[key]), reverse=True):
            if drawn().fits():
                break
            quotes[key] = markdown(small(boxes[key].label + NOT_QUOTED))
            self.unquoted.setdefault(again.id, {})[key] = refused.answers[key]
        if len(self.unquoted) > MOST_KEPT:
            del self.unquoted[next(iter(self.unquoted))]
        return drawn()

    def refilled(self, form: Form, refusal: discord.Message, again: str) -> Form:
        """The form as it was when it was refused. `again` is the id of the button that was pressed."""
        texts = [part.content for part in refusal.components if isinstance(part, discord.TextDisplay)]
        quotes = re.sub(r"\\(.)", r"\1", texts[-1]).split("\n")
        unquoted = self.unquoted.get(again, {})

        def refill(box: Box) -> Box:
            if box.key in unquoted:
                return filled(box, unquoted[box.key])
            if f"-# {box.label}{NOT_QUOTED}" in quotes:
                return replace(box, hint=LOST)
            return filled(box, answer_in(quotes, box))

        return Form(form.title, [refill(box) for box in form.boxes])


def quote(box: Box, answer: str) -> str:
    """In Markdown, with the box's label before each line or choice."""
    labels = {choice.id: choice.label for choice in box.choices}
    lines = [f"{box.label}: {labels.get(value, value)}".rstrip() for value in answer.split("\n")]
    return "\n".join(markdown(small(line)) for line in lines)


def answer_in(quotes: list[str], box: Box) -> str:
    """The reverse of `quote`."""
    start = f"-# {box.label}:"
    lines = [line.removeprefix(start).strip() for line in quotes if line.startswith(start)]
    if box.choices:
        lines = [choice.id for choice in box.choices if choice.label in lines]
    return "\n".join(lines)


def filled(box: Box, answer: str) -> Box:
    """With this answer in place of its own."""
    unticked = [choice.model_copy(update={"chosen": False}) for choice in box.choices]
    return replace(box, value=answer, choices=unticked)
