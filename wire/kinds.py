"""Discord's numbers for the kinds of things."""

from enum import IntEnum


class Asking(IntEnum):
    """Interactions."""

    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    SUBMISSION = 5


class Answer(IntEnum):
    """First answers to an interaction."""

    MESSAGE = 4
    THINKING = 5
    SILENCE = 6
    EDIT = 7
    CHOICES = 8
    MODAL = 9


class Part:
    """Components. They are plain numbers, since every message is checked against them many times."""

    ROW = 1
    BUTTON = 2
    MENU = 3
    TEXT_INPUT = 4
    USER_MENU = 5
    ROLE_MENU = 6
    MENTIONABLE_MENU = 7
    CHANNEL_MENU = 8
    SECTION = 9
    TEXT = 10
    THUMBNAIL = 11
    GALLERY = 12
    FILE = 13
    SEPARATOR = 14
    CONTAINER = 17
    LABEL = 18
    UPLOAD = 19
    RADIO_GROUP = 21
    CHECKBOX_GROUP = 22
    CHECKBOX = 23


class Option(IntEnum):
    """A command's options."""

    SUBCOMMAND = 1
    GROUP = 2
    STRING = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6
    CHANNEL = 7
    ROLE = 8
    MENTIONABLE = 9
    NUMBER = 10
    ATTACHMENT = 11


SUBCOMMANDS = {Option.SUBCOMMAND, Option.GROUP}
LINK_STYLE = 5  # of a button
PREMIUM_STYLE = 6
