"""Buttons, menus and forms: what each id looks like, who may use it, and what it does.

Ids live on in messages already posted, so a pattern may be added to but never changed.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.engine.refusal import Refusal
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.messages import Control, Reply

Handler = TypeVar("Handler", bound=Callable[..., Reply])
NUMBER = "([0-9]{1,18})"


@dataclass(frozen=True)
class Button:
    kind: str
    pattern: str
    who: Who
    shown_as: str  # for the manual
    handler: Callable[..., Reply]


BUTTONS: dict[str, Button] = {}


def button(kind: str, pattern: str, who: Who = Who.GM, *, shown_as: str) -> Callable[[Handler], Handler]:
    """Declare a function as the handler of a kind of button. It takes the call, then the pattern's groups as text."""

    def declare(handler: Handler) -> Handler:
        assert kind not in BUTTONS, f"two buttons are called {kind}"
        BUTTONS[kind] = Button(kind, pattern, who, shown_as, handler)
        return handler

    return declare


def make(kind: str, *parts: object) -> str:
    """The id of a button of that kind."""
    return ":".join(map(str, (kind, *parts)))


def read(control: str) -> tuple[Button, tuple[str, ...]]:
    """The kind of button that an id is of, and the parts that its handler takes."""
    kind, _, rest = control.partition(":")
    if kind not in BUTTONS or not (match := re.fullmatch(BUTTONS[kind].pattern, rest)):
        raise Refusal("That is not one of my buttons. /fight status posts the current ones.")
    return BUTTONS[kind], match.groups()


CANCEL = Control(id=make("cancel", "it"), label="Cancel")


@button("cancel", "it", Who.ANYWHERE, shown_as="Cancel")
def cancel(_: Call) -> Reply:
    return Reply(["Nothing was changed."])
