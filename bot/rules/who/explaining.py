"""What the ? button says: what each choice would do, why one is missing, and what the board shows."""

from collections.abc import Iterator

from bot.engine.markup import bold, listed, signed
from bot.engine.prompts import Prompt
from bot.engine.sentences import Line
from bot.engine.story import the
from bot.rules.who import first_aid
from bot.rules.who.procedure import AID, WEAPON
from bot.rules.who.sheet import Character
from bot.rules.who.state import Skirmish, distance
from bot.rules.who.tables import ATTACK_AP, DODGE_AP, MOVE_AP

ACTIONS = {
    "close": f"{bold('Close in')} makes shots easier, for both of you.",
    "back": f"{bold('Back off')} makes shots harder. Past extreme range, you have fled.",
    "cover": f"{bold('Take cover')} makes attacks at you {signed(Skirmish.COVER)}, until you are hit or move.",
    AID: f"{bold('First aid')} heals 2d6 or saves the dying, once for each patient.",
    "end": f"{bold('End turn')} keeps your AP: each {DODGE_AP} buy a dodge.",
}


def explain(state: Skirmish, character: Character, prompt: Prompt) -> Iterator[str | Line]:
    keys = dict.fromkeys(option.key.partition("@")[0] for option in prompt.options if option.aims != {})
    yield f"An action costs {ATTACK_AP} action points (AP), and a move or cover {MOVE_AP}."
    yield from (ACTIONS[key] for key in keys if key in ACTIONS)
    if not character.affords(ATTACK_AP):
        yield Line("Too few AP are left for an attack, first aid or Other.", (character,))
        return
    if idle := [the(name) for name in character.sheet.attacks if WEAPON + name not in keys]:
        yield Line(f"No one is within reach of {listed(idle, 'or')}.", (character,))
    if stunning := [the(name) for name, weapon in character.sheet.attacks.items() if weapon.arm.stuns]:
        yield Line(f"Damage from {listed(stunning)} never kills.", (character,))
    if AID not in keys:
        yield f"There is no {bold('First aid')}: {why_no_first_aid(state, character)}."


def why_no_first_aid(state: Skirmish, medic: Character) -> str:
    """The reason, for someone who is known to have no First aid button."""
    allies = state.allies(medic)
    if afar := [ally.name for ally in allies if first_aid.could_be_helped(ally) and distance(medic, ally)]:
        return f"you must be at point-blank range of {listed(afar, 'or')}"
    if any(ally.harm and ally.aided for ally in allies):
        return "each patient can have it only once in a fight"
    return "no one of yours has a wound to treat"


def legend(state: Skirmish) -> Iterator[str]:
    yield "Each ‧ is a step of range. Low rolls are good."
    yield f"A bar is endurance: most may faint at {state.rules.inact_save}, and are out at {state.rules.unc_thresh}."
    yield "13/19/30 is now, after a rest (▨) and unhurt."
