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
from bot.referee.play import entering
from bot.referee.records import lookup
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight


def filled_in(ruleset: AnyRuleset, fighter: Fighter) -> dict[str, str]:
    """An empty list is an empty box, which then shows its example."""
    return {"name": fighter.name} | {k: "" if v == "none" else v for k, v in ruleset.as_typed(fighter).items()}


def form(title: str, ruleset: AnyRuleset, fighter: Fighter, page: list[str]) -> Reply:
    values, boxes = filled_in(ruleset, fighter), []
    for option in page:
        label = capital(option.replace("_", " "))
        boxes.append(
            Box(option, label, ruleset.form.get(option, ""), values.get(option, ""), required=option == "name")
        )
    return Reply(form=Form(title, boxes))


def changes(ruleset: AnyRuleset, fighter: Fighter, submitted: Mapping[str, str]) -> dict[str, str]:
    was = filled_in(ruleset, fighter)
    return {key: text or "none" for key, text in submitted.items() if key in ruleset.form and text != was.get(key, "")}


@button("new", f"{NUMBER}:([^:]*)", Who.ANYONE, shown_as="New character")
def new(call: Call, fight_id: str, seat: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    ruleset, fighter, submitted = fight.ruleset, fight.ruleset.create(), call.caller.form
    entering.require_open(fight)
    entering.seat_of(fight, seat)
    if submitted is None:
        return form("New character", ruleset, fighter, sheets.pages(ruleset.form)[0])
    ruleset.edit(fighter, changes(ruleset, fighter, {key: text for key, text in submitted.items() if text}))
    fighter.name = typed.name(submitted.get("name", ""))
    character = entering.hand_over(fight, fighter)
    reply = entering.enter(fight, character, entering.join_options(fight, seat, ""))
    reply.panels += sheets.buttons(character)
    return reply


@button("edit", f"{NUMBER}:{NUMBER}", Who.OWNER, shown_as="Edit and More, under a sheet")
def edit(call: Call, character_id: str, page: str) -> Reply:
    character = Character(call, lookup.of_button(call, character_id))
    ruleset, fighter, submitted = character.ruleset, character.fighter, call.caller.form
    if int(page) >= len(pages := sheets.pages(ruleset.form)):
        raise Refusal("That button is old. /character show has the current ones.")
    if submitted is None:
        return form("Edit character", ruleset, fighter, pages[int(page)])
    name = typed.name(submitted["name"]) if "name" in submitted else ""
    return sheets.change(call, character.row, changes(ruleset, fighter, submitted), name)
