"""Making and changing a character with no typed command."""

from collections.abc import Mapping

from bot.engine import typed
from bot.engine.markup import capital
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.characters import sheets
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Box, Form, Reply
from bot.referee.play import entering, seats
from bot.referee.records import lookup
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight


def filled_in(ruleset: AnyRuleset, fighter: Fighter) -> dict[str, str]:
    """What each box of a form starts with. An empty list is an empty box."""
    sheet = {option: "" if text == "none" else text for option, text in ruleset.as_typed(fighter).items()}
    return {"name": fighter.name} | sheet


def hint(example: str) -> str:
    """Mark an example as one, so that it cannot be read as the character's own figure."""
    return f"For example: {example}" if example else ""


def form(title: str, ruleset: AnyRuleset, fighter: Fighter, page: list[str]) -> Reply:
    values = filled_in(ruleset, fighter)
    boxes = [
        Box(
            option,
            capital(option.replace("_", " ")),
            hint(ruleset.form.get(option, "")),
            values.get(option, ""),
            required=option == "name",
            paragraphs=option in ruleset.paragraphs,
        )
        for option in page
    ]
    return Reply(form=Form(title, boxes))


def changes(ruleset: AnyRuleset, fighter: Fighter, submitted: Mapping[str, str]) -> dict[str, str]:
    """The options whose boxes were changed. An emptied box means what a new character has."""
    was = filled_in(ruleset, fighter)
    defaults = ruleset.as_typed(ruleset.create())
    changed = {key: text for key, text in submitted.items() if key in ruleset.form and text != was.get(key, "")}
    return {key: text if text.strip() else defaults.get(key) or "none" for key, text in changed.items()}


@button("new", f"{NUMBER}:([^:]*)", Who.ANYONE, shown_as="New character")
def new(call: Call, fight_id: str, seat: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    ruleset = fight.ruleset
    fighter = ruleset.create()
    submitted = call.caller.form
    entering.require_open(fight)
    seats.seat_of(fight, seat)
    if submitted is None:
        return form("New character", ruleset, fighter, sheets.pages(ruleset.form)[0])
    ruleset.edit(fighter, changes(ruleset, fighter, {key: text for key, text in submitted.items() if text}))
    fighter.name = typed.name(submitted.get("name", ""))
    character = entering.create_for_caller(fight, fighter)
    reply = entering.enter(fight, character, seats.join_options(fight, seat, ""))
    reply.panels += sheets.buttons(character)
    return reply


@button("edit", f"{NUMBER}:{NUMBER}", Who.OWNER, shown_as="Edit and More, under a sheet")
def edit(call: Call, character_id: str, page: str) -> Reply:
    character = Character(call, lookup.of_button(call, character_id))
    ruleset = character.ruleset
    fighter = character.fighter
    submitted = call.caller.form
    if int(page) >= len(pages := sheets.pages(ruleset.form)):
        raise Refusal("That button is old. /character show has the current ones.")
    if submitted is None:
        return form("Edit character", ruleset, fighter, pages[int(page)])
    name = typed.name(submitted["name"]) if "name" in submitted else ""
    return sheets.change(call, character.row, changes(ruleset, fighter, submitted), name)
