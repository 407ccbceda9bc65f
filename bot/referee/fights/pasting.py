"""Pasting a stat block: a form, then what was read, with Add and Edit.

What was read waits in the fight, so that its buttons outlive a restart. Its unread lines go to the sheet's `notes`.
"""

import secrets

from bot.engine import limits, typed
from bot.engine.markup import bold, counted, listed, small
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import VILLAINS, Pasted
from bot.engine.story import the
from bot.referee import controls
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Box, Control, Form, Panel, Reply
from bot.referee.play.advance import play_on
from bot.referee.records.fight import Fight
from bot.referee.records.rulesets import ruleset_named

MOST_WAITING = 5
LONGEST = 4000  # all that a form's box holds
NOTES = "notes"


def control(ruleset: AnyRuleset, count: int, side: str | None) -> str:
    """The id of the form that a `paste` command opens."""
    return controls.make("paste", ruleset.name, count, typed.clean(side or ""))


@button("paste", f"([^:]+):{NUMBER}:(.*)", shown_as="Stat block, the form of paste")
def paste(call: Call, ruleset: str, count: str, side: str) -> Reply:
    fight = Fight.running(call, ruleset_named(call.db, ruleset))
    side = fight.state.side(side, VILLAINS)
    if call.caller.form is None:
        return form("")
    return preview(fight, typed.within(int(count), "count", 1, limits.PEOPLE), side)


@button("paste-edit", f"{NUMBER}:{NUMBER}", shown_as="Edit, under a pasted stat block")
def edit(call: Call, fight_id: str, number: str) -> Reply:
    """Open the form on the sheet as it was understood, so that it is mended in the game's own syntax."""
    fight = Fight.of_button(call, fight_id)
    pasted = take(fight, number)
    if call.caller.form is not None:
        return preview(fight, pasted.count, pasted.side)
    text = "\n".join([pasted.name, *sheet(fight, pasted.options)])
    if len(text) > LONGEST:
        raise Refusal("With its notes that is too long for the form. Paste less of it, or add it and use /gm set.")
    return form(text)


@button("paste-add", f"{NUMBER}:{NUMBER}", shown_as="Add, under a pasted stat block")
def add(call: Call, fight_id: str, number: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    pasted = take(fight, number)
    fight.ruleset.commands["npc"](fight.play, name=pasted.name, count=pasted.count, side=pasted.side, **pasted.options)
    play_on(fight, f"the pasting of {pasted.name}")
    return Reply()


def take(fight: Fight, number: str) -> Pasted:
    """Take a block out of those waiting. It is gone for good only if the fight is then saved."""
    if not (pasted := fight.state.pasted.pop(int(number), None)):
        raise Refusal(f"That button is old: its block was added or changed. Use /{fight.ruleset.name} paste.")
    return pasted


def form(text: str) -> Reply:
    box = Box("block", "Stat block", "Its first line is the name.", text, required=True, paragraphs=True)
    return Reply(form=Form("Paste a stat block", [box]))


def sheet(fight: Fight, options: dict[str, str]) -> list[str]:
    """The sheet that these options give, or a refusal."""
    fighter = fight.ruleset.create()
    fight.ruleset.edit(fighter, options)
    return fight.ruleset.describe(fighter, fight.state.rules)


def preview(fight: Fight, count: int, side: str) -> Reply:
    """Read the submitted block, and show what was understood and what was not."""
    if not (read := fight.ruleset.read_stat_block):
        raise Refusal(f"The {fight.ruleset.name} rules read no stat blocks. Use /{fight.ruleset.name} npc.")
    block = read((fight.call.caller.form or {}).get("block", ""))
    if not block.name:
        raise Refusal(f"That block has no name. Put one of up to {limits.NAME} characters alone on its first line.")
    lines = [bold(block.name), *sheet(fight, block.options)]
    if missing := [option for option in fight.ruleset.form if option not in (*block.options, NOTES)]:
        lines.append(small(f"Not found, so left at the default: {listed(missing)}."))
    options = dict(block.options)
    if block.unread:
        lines += [bold("Not read, and kept as notes"), *block.unread]
        options[NOTES] = " ".join([options.get(NOTES, ""), *block.unread]).strip()
    number = set_aside(fight, Pasted(name=block.name, options=options, count=count, side=side))
    buttons = [
        Control(id=controls.make("paste-add", fight.id, number), label="Add", style="go"),
        Control(id=controls.make("paste-edit", fight.id, number), label="Edit"),
    ]
    return Reply(lines, [Panel(hint=f"Add brings in {counted(count, 'NPC')} for {the(side)}.", buttons=buttons)])


def set_aside(fight: Fight, pasted: Pasted) -> int:
    """Keep it with the newest few, under a number that no earlier button has."""
    number = secrets.randbelow(10**12)
    waiting = [*fight.state.pasted.items(), (number, pasted)]
    fight.state.pasted = dict(waiting[-MOST_WAITING:])
    fight.save()
    return number
