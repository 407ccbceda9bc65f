"""A ruleset's own commands that name people, such as /radio seat. The directory reads the names for them."""

from collections.abc import Callable
from typing import Any

from bot.engine.pieces import Fighter
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.referee.call import Call
from bot.referee.fights import lobby
from bot.referee.messages import Reply
from bot.referee.people.directory import Directory, Named, on_the_board
from bot.referee.people.groups import Picker, names
from bot.referee.records.fight import Fight


def a_person_here(named: Named) -> None:
    on_the_board(named)
    if not isinstance(named.piece, Fighter):
        raise Refusal(f"{named.name} is not a person. Name one of those who are in it.")


def for_each(
    call: Call, ruleset: AnyRuleset, action: Callable[..., None], who: str | None, only_one_can: str = ""
) -> Reply:
    """Run the action for each person named, with their whole name as `who`. With no one named, that is None.

    `only_one_can` refuses several, and ends the sentence “Only one can…”.
    """
    directory = Directory(call, Fight.running(call, ruleset))
    people = [] if who is None else Picker(directory, a_person_here, people=True).pick(who)
    if only_one_can and len(people) > 1:
        raise Refusal(f"Only one can {only_one_can}. Name just one of {names(people)}.")

    def for_all(play: Play[Any]) -> None:
        if not people:
            action(play, who=None)
        for person in people:
            action(play, who=person.name)

    return lobby.arrange(call, ruleset, for_all)
