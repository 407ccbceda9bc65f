"""The earlier home of `members`."""

from bot.referee.people.groups import members as members
