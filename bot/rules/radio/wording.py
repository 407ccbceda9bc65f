"""Events in the announcer's words: a sentence for what happened, and its dice in small print."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from bot.engine.grouping import grouped
from bot.engine.markup import bold, counted, listed
from bot.engine.sentences import Line, Working
from bot.engine.story import Shared, Telling, Told
from bot.rules.radio import events, phrases, wording_of_attacks, wording_of_driving
from bot.rules.radio.announcer import named, rolled, say
from bot.rules.radio.state import Radio
from bot.rules.radio.tables import RAM_COST, SURFACE


def narrate(state: Radio, happened: list[Any]) -> Iterator[Telling]:
    news = [event for event in happened if not (isinstance(event, events.Passed) and not event.who.character)]
    for _, group in groupby(news, thread):
        run = list(group)
        if isinstance(run[0], events.Driving):
            yield wording_of_driving.tell(state, run)
        elif isinstance(run[0], events.Wounded):
            yield wording_of_attacks.wounds(state, run)
        elif isinstance(run[0], events.Attacked) and not run[0].blow:
            yield wording_of_attacks.misses(state, run)
        else:
            yield from (event if isinstance(event, Told) else tell(state, event) for event in run)


def thread(event: object) -> object:
    """What an event must share with the one before it for the two to be told together."""
    if isinstance(event, events.Attacked) and not event.blow:
        return (event.squad or event.who).id
    return "driving" if isinstance(event, events.Driving) else type(event)


def tell(state: Radio, event: object) -> Telling:
    match event:
        case events.Initiative(rolls):
            order = [f"{slot.name} {', '.join(map(str, thrown))}" for slot, thrown in rolls]
            return Working(f"Initiative: {' · '.join(order)}")
        case events.Attacked(blow=events.Blow() as blow):
            return wording_of_attacks.hit(state, event, blow)
        case events.Recoiled(vehicle):
            return Working(f"the ram costs {vehicle.name} {RAM_COST} armour")
        case events.Crashed(vehicle):
            news = f"🔥 {say(state, phrases.CRASHES[vehicle.medium], vehicle)}"
            return news if vehicle.medium in SURFACE or state.squad_of(vehicle) else f"{news} Bail out or die!"
        case events.Stopped(vehicle):
            return say(state, phrases.STOPS[vehicle.medium], vehicle)
        case events.TookWheel(who, vehicle, captured):
            deed = say(state, "{who} takes the controls of {vehicle}", who, vehicle=vehicle)
            return f"🏴 {deed}, and it changes sides!" if captured else f"{deed}!"
        case events.TriedToBail():
            return bailed(state, event)
        case events.TriedToEscape():
            return escaped(state, event)
        case events.LeftBehind(runners):
            sides = grouped(runners, lambda runner: runner.side).values()
            return [f"Left behind: {listed(map(named, allies))}." for allies in sides]
        case events.Leapt():
            return leapt(state, event)
        case events.Aided():
            return aided(state, event)
        case events.Improvised(who, words, passed, dice):
            what = f"“{words}”" if words else "something daring"
            result = "it comes off!" if passed else "it fails."
            return [say(state, "{who} attempt{s} {what}, and {result}", who, what=what, result=result), *dice]
        case events.TookCover(who):
            return say(state, phrases.COVER, who)
        case events.Fled(who):
            return say(state, phrases.FLIGHTS, who)
        case events.Passed(who):
            return Shared(state, ("{who} pass{es}.",), who, {})
    raise TypeError(f"no wording for {event!r}")


def bailed(state: Radio, attempt: events.TriedToBail) -> Telling:
    who = attempt.who
    if not attempt.check:
        return say(state, "💀 {who} cannot bail out, and is dead.", who)
    if attempt.passed:
        fate = f"{phrases.BAILING_MARKS.get(attempt.medium, '💨')} {say(state, phrases.BAIL_OUTS, who)}"
    else:
        fate = f"💀 {say(state, phrases.DEATHS, who)}"
    return [fate, rolled(who, attempt.check)]


def escaped(state: Radio, attempt: events.TriedToEscape) -> Telling:
    who = attempt.who
    if not attempt.roll:
        return say(state, "{who} cannot get away with a boarder aboard!", who)
    die = Working(f"{attempt.roll}: only a 6 is pursued")
    if attempt.roll.total == 6:
        return ["🚨 " + say(state, "{who} {is} pursued!", who), die]
    return ["💨 " + say(state, phrases.GETAWAYS, who), die]


def leapt(state: Radio, leap: events.Leapt) -> list[str | Line]:
    who = leap.who
    dice = rolled(who, leap.check)
    if not leap.slip:
        return ["🤸 " + say(state, phrases.BOARDINGS, who, foe=leap.vehicle), dice]
    wordings = "{who} leaps for {foe}, and falls!" if leap.fell else phrases.SLIPS
    return [say(state, wordings, who, foe=leap.vehicle), dice, Working(f"{leap.slip}: only a 6 falls")]


def aided(state: Radio, aid: events.Aided) -> list[str | Line]:
    own = aid.who is aid.patient
    patient = bold(aid.patient.name)
    dice = rolled(aid.who, aid.check)
    if not aid.healed:
        return [f"{bold(aid.who.name)} fumbles {'the' if own else f'{patient}’s'} bandage.", dice]
    deed = "🩹 " + say(state, phrases.OWN_AID if own else phrases.AID, aid.who, patient=patient)
    waking = f" {patient} comes round!" if aid.woke else ""
    return [Line(f"{deed}, healing {counted(aid.healed, 'wound')}.{waking}", (aid.patient,), f"{deed}.{waking}"), dice]
