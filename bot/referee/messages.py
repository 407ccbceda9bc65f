"""What the referee has to say, as data for the renderer. Text is in the engine's markup."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.store.formats import READ_ONCE


class Control(BaseModel):
    """A button, or an entry in a menu. Either way, its id is all that comes back."""

    id: str
    label: str
    style: Literal["plain", "main", "go", "danger"] = "plain"
    note: str = ""
    chosen: bool = False


class Panel(BaseModel):
    """A heading, with a menu and buttons under it."""

    heading: str = ""
    hint: str = ""
    menu_title: str = ""
    menu: list[Control] = Field(default_factory=list)
    buttons: list[Control] = Field(default_factory=list)


class Attachment(BaseModel):
    name: str
    text: str

    @classmethod
    def named(cls, title: str, suffix: str, text: str) -> Self:
        """A file named after a title. Only plain letters and digits reach the name, so that it is never a path."""
        stem = "-".join(re.findall("[a-z0-9]+", title.lower()))[:40] or "fracas"
        return cls(name=f"{stem}.{suffix}", text=text)


class Picture(BaseModel):
    """What to draw. It is drawn on the way out, after the transaction."""

    kind: str
    alt: str
    data: dict[str, Any]


class Logbook(BaseModel):
    """A fight's log as it is stored. It is written out as files on the way out, after the transaction."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
    ruleset: str
    title: str
    veiled: bool = False  # for a player of a hidden fight
    story_only: bool = False  # without the JSON file, as a recap has it
    rows: list[tuple[int, int, int | None, bool, bytes]]  # number, time, user, undone, entry


@dataclass
class Box:
    """One question on a form: text, or with `choices` a menu whose ids are the values."""

    key: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = False
    choices: list[Control] = field(default_factory=list)
    several: bool = False  # the values then come back a line each
    paragraphs: bool = False  # a tall box of up to 4,000 characters, whose line breaks are kept


@dataclass
class Form:
    """A pop-up form. Submitting it presses the button that opened it again, with `Caller.form` filled in."""

    title: str
    boxes: list[Box]


class Post(BaseModel):
    """A public message. Stored in the outbox."""

    model_config = READ_ONCE
    story: list[str] = Field(default_factory=list)
    board: list[str] = Field(default_factory=list)
    panels: list[Panel] = Field(default_factory=list)
    crowded: list[Panel] = Field(default_factory=list)  # shown instead, when the panels would not fit
    files: list[Attachment] = Field(default_factory=list)
    pings: list[int] = Field(default_factory=list)
    pictures: list[Picture] = Field(default_factory=list)
    log: Logbook | None = None
    live: bool = False  # it is the channel's one board from now on: the last loses its board and buttons
    in_place: bool = False  # it rewrites the live message instead, whose story stays
    takes_story: bool = False  # if it must be posted anew all the same, that story moves with it, as a lobby's does
    plain: bool = False  # sent as ordinary text, which a phone's notification can show

    @property
    def has_board(self) -> bool:
        return self.live or self.in_place or bool(self.board)  # the first release's posts did not say


@dataclass
class Reply:
    """The answer to a command or a press."""

    lines: list[str] = field(default_factory=list)  # with none, the caller is told what the channel was
    panels: list[Panel] = field(default_factory=list)
    files: list[Attachment] = field(default_factory=list)
    board: list[str] = field(default_factory=list)
    live: set[int] | None = None  # the prompts still open after a press that the channel's next message answers
    redraw: bool = False  # the panels may replace those of the public message that was pressed
    public: bool = False  # for an answer that changes nothing, and so needs no outbox
    erased: bool = False  # what was deleted must leave the disk too
    pictures: list[Picture] = field(default_factory=list)
    form: Form | None = None
    log: Logbook | None = None


class Suggestion(NamedTuple):
    value: str
    note: str


Suggestions = Iterable[str | Suggestion]
