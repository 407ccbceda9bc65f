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
    "close": f"{bold('Close in')} ({MOVE_AP} AP) is one step nearer the target. Shots get easier, for both of you.",
    "back": f"{bold('Back off')} ({MOVE_AP} AP) is one step away. Past extreme range from every enemy, you have fled.",
    "cover": f"{bold('Take cover')} ({MOVE_AP} AP) makes attacks at you {signed(Skirmish.COVER)}, until you are hit "
    "or move.",
    AID: f"{bold('First aid')} ({ATTACK_AP} AP) heals 2d6 or saves the dying, once a fight for each patient.",
    "end": f"{bold('End turn')} keeps what is left: each {DODGE_AP} AP buys a dodge when you are next hit.",
}


def explain(state: Skirmish, character: Character, prompt: Prompt) -> Iterator[str | Line]:
    keys = dict.fromkeys(option.key.partition("@")[0] for option in prompt.options if option.aims != {})
    yield f"You act until your action points (AP) are spent. An attack costs {ATTACK_AP}, and may still be dodged."
    yield from (ACTIONS[key] for key in keys if key in ACTIONS)
    if not character.affords(ATTACK_AP):
        yield Line("Too few AP are left for an attack, first aid or Other.", (character,))
        return
    if idle := [the(name) for name in character.sheet.attacks if WEAPON + name not in keys]:
        yield Line(f"No one is within reach of {listed(idle, 'or')}.", (character,))
    if stunning := [the(name) for name, weapon in character.sheet.attacks.items() if weapon.arm.stuns]:
        yield Line(f"Damage from {listed(stunning)} can knock out, but never kills.", (character,))
    if AID not in keys:
        yield f"There is no {bold('First aid')}: {why_no_first_aid(state, character)}."


def why_no_first_aid(state: Skirmish, medic: Character) -> str:
    allies = state.allies(medic)
    if afar := [ally.name for ally in allies if first_aid.could_be_helped(ally) and distance(medic, ally)]:
        return f"you must be at point-blank range of {listed(afar, 'or')}"
    if any(ally.harm and ally.aided for ally in allies):
        return "each patient can have it only once in a fight"
    return "no one of yours has a wound to treat"


def legend(state: Skirmish) -> Iterator[str]:
    yield "The top line shows who stands where. Each ‧ is a step: short, medium, long and extreme range."
    yield (
        "Figures are endurance. 13/19/30 is 13 now (CURR), 19 after a rest (MAX) and 30 when unhurt, and ▨ is the "
        "part that rest brings back. The remainder is real damage."
    )
    yield (
        f"Most people risk fainting at {state.rules.inact_save} and are out at {state.rules.unc_thresh}. "
        "At MAX 0 they are dying."
    )
    yield "Low rolls are good: two dice must come to no more than what they need."
