"""Damage, Heal and Condition as forms. Each does just what its command does."""

import re
from collections.abc import Mapping

from bot.engine import typed
from bot.engine.conditions import WITH_RULES
from bot.engine.markup import capital, listed
from bot.engine.refusal import Refusal
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.gm import conditions, overrides
from bot.referee.messages import Box, Control, Form, Reply
from bot.referee.people import groups
from bot.referee.records.fight import Fight
from bot.referee.views.panels import GM_FORMS

MOST_CHOICES = 25


@button("gm-form", f"{NUMBER}:({'|'.join(GM_FORMS)})", Who.GM, shown_as="Damage, Heal and Condition")
def form(call: Call, fight_id: str, kind: str) -> Reply:
    """Open one of the three forms, or carry it out once it is filled in."""
    fight = Fight.of_button(call, fight_id)
    filled = call.caller.form
    if filled is None:
        return Reply(form=Form(capital(kind), [who_box(fight, kind), *other_boxes(fight, kind)]))
    who = chosen(fight, filled)
    reason = filled.get("reason") or None
    if kind == "condition":
        turns, own, against = (number(filled, key) for key in ("turns", "own", "against"))
        remove = turns == 0
        return conditions.condition(call, who, filled.get("name", ""), turns or None, own, against, remove=remove)
    text = filled.get("amount", "")
    amount = number(filled, "amount") if re.fullmatch(typed.NUMBER, text) else None
    dice = text if text and amount is None else None
    if kind == "heal":
        return overrides.heal(call, who, amount, reason, dice)
    return overrides.damage(call, who, amount, filled.get("kind") or None, reason, dice)


def who_box(fight: Fight, kind: str) -> Box:
    """The box that asks whom: a menu, unless there are too many. A condition is likely for whoever awaits a ruling."""
    pieces = [*fight.state.pieces()]
    if not pieces:
        raise Refusal("There is no one in this fight yet. Add foes, or have players join.")
    if len(pieces) > MOST_CHOICES:
        return Box("typed", "Who", "Names with commas, a side, “every Waiter” or “party”", required=True)
    likely = fight.state.rulings if kind == "condition" else []
    choices = [Control(id=each.name, label=each.name, note=each.side, chosen=each.id in likely) for each in pieces]
    choices += [Control(id=name, label=name, note="all of them") for name in groups.offered(fight)]
    return Box("who", "Who", required=True, choices=choices[:MOST_CHOICES], several=True)


def other_boxes(fight: Fight, kind: str) -> list[Box]:
    reason = Box("reason", "Reason", "It is announced and logged")
    if kind == "heal":
        return [Box("amount", "Amount", "A number, or dice such as 1d6. Empty heals in full"), reason]
    if kind == "damage":
        kinds = fight.ruleset.damage_kinds
        return [
            Box("amount", "Amount", "A number, or dice such as 2d6+1", required=True),
            Box("kind", "Kind", value=kinds[0], choices=[Control(id=each, label=each) for each in kinds]),
            reason,
        ]
    return [
        Box("name", "Condition", listed([*WITH_RULES, "any word of yours"], "or"), required=True),
        Box("turns", "Turns", "How many of their own. Empty lets it end by its rule, and 0 ends it now"),
        Box("own", "Own rolls", "A number to add to their rolls, such as -2"),
        Box("against", "Against them", "A number to add to attacks at them, such as 2"),
    ]


def chosen(fight: Fight, filled: Mapping[str, str]) -> str:
    """Whom the form names, as a command would be given it. One who has left since it opened is refused."""
    if "typed" in filled:
        return filled["typed"]
    names = filled.get("who", "").splitlines()
    here = [piece.name for piece in fight.state.pieces()]
    if gone := [name for name in names if name not in [*here, *groups.offered(fight)]]:
        raise Refusal(f"This fight no longer has {listed(gone)}, so nothing was changed. Choose again.")
    return ", ".join(names)


def number(filled: Mapping[str, str], key: str) -> int | None:
    return typed.number(filled[key], capital(key)) if filled.get(key) else None
