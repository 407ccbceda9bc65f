"""What the ? button says: what each choice would do, why one is missing, and what the board shows."""

from collections.abc import Iterator

from bot.engine.markup import bold, listed, signed
from bot.engine.pieces import COVER
from bot.engine.prompts import Prompt
from bot.engine.sentences import Line
from bot.engine.story import the
from bot.rules.radio import attacks, first_aid, tables
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio

RECKLESS = tables.DRIVING["reckless"]
STANDARD = tables.DRIVING["standard"]
RECKLESS_COSTS = f"It is {signed(RECKLESS.drive)} to steer, and all aboard aim worse."
DRIVING = {
    "standard": f"{bold('Standard')} is the steady way. One failure to steer in six is a crash.",
    "reckless": f"{bold('Reckless')} adds {RECKLESS.damage} to damage and {RECKLESS.position} to position. "
    + RECKLESS_COSTS,
    "escape": f"{bold('Escape')} gives up the driver's attacks, for a chance to get away as the round ends.",
}
PACES = {
    "standard": f"{bold('Standard')} gains {STANDARD.places} place a pass, with two rolls a round. One failure in six "
    "is a crash or a fall.",
    "reckless": f"{bold('Reckless')} gains {RECKLESS.places} places a pass. " + RECKLESS_COSTS,
}
ACTIONS = {
    "attack": f"{bold('Attack')} is one attack at each enemy, up to the number of the gang still standing.",
    "ram": f"{bold('Ram')} costs you {tables.RAM_COST} armour if it hits a vehicle.",
    "leap": f"{bold('Leap')} puts you aboard, past its armour. One failure in six is a fall.",
    "cover": f"{bold('Take cover')} makes attacks at you {signed(tables.COVER)}, until you are hit or move.",
    "flee": f"{bold('Flee')} takes this action and your next.",
    "aid": f"{bold('First aid')} heals up to {tables.FIRST_AID} wounds, once for each patient.",
    "bail": f"{bold('Bail out')} is your one chance: fail it, and you are dead.",
    "pass": f"{bold('Pass')} does nothing.",
}


def explain(state: Radio, person: Person, prompt: Prompt) -> Iterator[str | Line]:
    keys = dict.fromkeys(option.key.partition("@")[0] for option in prompt.options)
    meanings = ACTIONS | (DRIVING if "escape" in keys else PACES)
    yield from (meanings[key] for key in keys if key in meanings)
    if "pass" not in keys:
        return
    yield from out_of_reach(state, person, prompt)
    if "aid" not in keys and not (person.squad or person.heads):
        yield f"There is no {bold('First aid')}: {why_no_first_aid(state, person)}."
    vehicle = state.vehicles.get(person.vehicle)
    if vehicle and vehicle.driver == person.id and attacks.barred_from_ramming(state, vehicle):
        yield f"There is no {bold('Ram')}, because of the obstacle."
    if person.on_foot and person.has(COVER):
        yield "You are in cover already, and stay there while you attack."


def out_of_reach(state: Radio, person: Person, prompt: Prompt) -> Iterator[Line]:
    """Say which of their weapons have no button. An NPC's unused weapons are among what a hidden fight keeps."""
    offered = {option.key for option in prompt.options}
    held = {} if person.heads else attacks.to_hand(state, person)
    if idle := [the(attack.weapon.name) for key, attack in held.items() if key not in offered]:
        yield Line(f"No one is within reach of {listed(idle, 'or')}.", (person,))


def why_no_first_aid(state: Radio, person: Person) -> str:
    """The reason, for someone who is known to have no First aid button."""
    if not first_aid.can_give(state, person):
        return "you cannot give it on the run" if person.on_foot else "a driver's hands are full"
    hurt = [ally for ally in state.allies(person) if ally.harm and not (ally.dead or ally.squad or ally.heads)]
    near = [ally for ally in hurt if first_aid.within_reach(person, ally)]
    if not near:
        return "the hurt are not beside you" if hurt else "no one of yours has a wound to treat"
    if all(ally.aided for ally in near):
        return "each patient can have it only once in a fight"
    return "it cannot heal the last wound of each piercing hit, which the board shows as a dot"


def legend(state: Radio) -> Iterator[str]:
    people = state.fighters.values()
    if state.vehicles:
        yield "A bar is wounds left, or a vehicle's armour. The better position does +1 damage."
    else:
        yield "A bar is wounds left."
    yield f"Rolls pass on {tables.TARGET}."
    if state.squads or any(person.heads for person in people):
        yield "A pool is a whole band's wounds."
    if any(person.condition.piercing_dots and not (state.setup.hidden and state.is_npc(person)) for person in people):
        yield "A dot is a piercing wound: a week to mend, and no first aid."
    if state.chase:
        yield f"At a gap of {state.rules.chase_escape} the quarry gets away, and at 0 it is caught."
