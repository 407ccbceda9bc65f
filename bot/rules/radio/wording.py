"""Events in the announcer's words: a sentence for what happened, and its dice in small print."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from bot.engine.dice import Check, show_terms
from bot.engine.lines import Line, Working
from bot.engine.markup import bold, counted, listed
from bot.engine.pieces import Piece
from bot.engine.story import Miss, Telling, Told
from bot.rules.radio import commentary, events, phrases
from bot.rules.radio.phrases import is_many, say
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio
from bot.rules.radio.tables import RAM_COST, SURFACE, TARGET
from bot.rules.radio.weapons import RAM


def narrate(state: Radio, happened: list[Any]) -> Iterator[Telling]:
    for _, group in groupby(happened, thread):
        run = list(group)
        if isinstance(run[0], events.Driving):
            yield commentary.tell(state, run)
        elif isinstance(run[0], events.Wounded):
            yield wounds(state, run)
        elif isinstance(run[0], events.Passed):
            yield passes(run)
        elif isinstance(run[0], events.Attacked) and not run[0].blow:
            yield misses(state, run)
        else:
            yield from (event if isinstance(event, Told) else tell(state, event) for event in run)


def thread(event: object) -> object:
    """Events in a row that have the same thread are told together."""
    if isinstance(event, events.Attacked) and not event.blow:
        return (event.squad or event.who).id
    return "driving" if isinstance(event, events.Driving) else type(event)


def rolled(who: Piece, check: Check) -> Working:
    return Working(commentary.sums(who, check), (who,))


def to_hit(attack: events.Attacked) -> Working:
    """A number that the GM gave a hidden NPC is one of its figures, but the attacker still sees their own dice."""
    dice = rolled(attack.who, attack.check)
    if attack.who.character and attack.target.sways_attacks:
        return Working(dice.text, (attack.who, attack.target), "" if attack.who.masked else str(attack.check.roll))
    return dice


def misses(state: Radio, run: list[events.Attacked]) -> Miss:
    first, dice = run[0], [to_hit(each) for each in run]
    who, targets = first.squad or first.who, listed(dict.fromkeys(bold(each.target.name) for each in run))
    ways = {"ram" if each.weapon is RAM else "shot" if each.weapon.shoots else "blow" for each in run}
    way = ways.pop() if len(ways) == 1 else "mixed"
    alone = say(phrases.MISSES[way], first.seen_as if len(run) == 1 else who, state.round, state.phase, t=targets)
    return Miss(who, alone, "fire wide." if way == "shot" else "miss.", dice)


def hit(state: Radio, attack: events.Attacked, blow: events.Blow) -> list[Line]:
    who, weapon, target = attack.who, attack.weapon, attack.target
    stock = phrases.HITS.get(weapon.name, phrases.OTHER_HITS)
    deed = "💥 " + say(
        stock, attack.seen_as, state.round, state.phase, target.id, t=bold(target.name), weapon=weapon.name
    )
    veiled = f"{deed}!" if state.is_npc(target) else f"{deed} for {blow.felt}!"
    doubling = f"{blow.doubling}, doubled" if blow.doubling.total == 6 else str(blow.doubling)
    damage = Working(f"{doubling} {show_terms(blow.extras)}".strip(), (who,))
    return [Line(f"{deed} for {blow.total}!", (who,), veiled), to_hit(attack), damage]


def wounds(state: Radio, run: list[events.Wounded]) -> list[str | Line]:
    """The board has the figures, so only wounds that nothing else has told, and those who drop, are news."""
    lines: list[str | Line] = []
    hurt = {event.who.id: event for event in run}
    losses = {key: sum(each.lost for each in run if each.who.id == key and not each.told) for key in hurt}
    said = {key: say("{a} take{s} {n}", hurt[key].who, n=lost) for key, lost in losses.items() if lost}
    if said:
        seen = [text for key, text in said.items() if not state.is_npc(hurt[key].who)]
        people = tuple(hurt[key].who for key in said)
        lines.append(Line(f"{listed(said.values())}.", people, f"{listed(seen)}." if seen else ""))
    for event in hurt.values():
        who = event.who
        if not event.left:
            lines.append("😵 " + say("{a} {is} beaten!" if is_many(who) else phrases.KNOCKED_OUT, who, state.round))
        elif isinstance(who, Person) and (down := who.standing(event.left + event.lost) - who.standing(event.left)):
            lines.append(Line(f"{'One of them goes' if down == 1 else f'{down} of them go'} down!", (who,)))
    return lines


def passes(run: list[events.Passed]) -> str:
    idle = list({event.who.id: event.who for event in run}.values())
    if len(idle) == 1:
        return say("{a} pass{es}.", idle[0])
    return f"{listed(bold(who.name) for who in idle)} pass."


def tell(state: Radio, event: object) -> Telling:
    match event:
        case events.Initiative(rolls):
            order = [f"{slot.name} {', '.join(map(str, thrown))}" for slot, thrown in rolls]
            return Working(f"Initiative: {' · '.join(order)}")
        case events.Attacked(blow=events.Blow() as blow):
            return hit(state, event, blow)
        case events.Recoiled(vehicle):
            return Working(f"the ram costs {vehicle.name} {RAM_COST}")
        case events.Crashed(vehicle):
            news = f"🔥 {say(phrases.CRASHES[vehicle.medium], vehicle, state.round)}"
            return news if vehicle.medium in SURFACE or state.squad_of(vehicle) else f"{news} Bail out or die!"
        case events.Stopped(vehicle):
            return say("{a} rolls to a halt.", vehicle)
        case events.TookWheel(who, vehicle, captured):
            if captured:
                return say("🏴 {a} takes the wheel of {t}, and it changes sides!", who, t=bold(vehicle.name))
            return say("{a} takes the wheel of {t}!", who, t=bold(vehicle.name))
        case events.TriedToBail(who, None):
            return say("💀 {a} cannot bail out, and is dead.", who)
        case events.TriedToBail(who, Check() as check):
            fate = (
                "🪂 {a} bails out, and is safe!" if check.total >= TARGET else "💀 {a} fails to bail out, and is dead."
            )
            return [say(fate, who), rolled(who, check)]
        case events.TriedToEscape(who, roll):
            if not roll:
                return say("{a} cannot get away with a boarder aboard!", who)
            return [say("🚨 {a} {is} pursued!" if roll.total == 6 else "💨 {a} get{s} away!", who), Working(str(roll))]
        case events.Leapt():
            return leapt(event)
        case events.Aided():
            return aided(event)
        case events.Improvised(who, words, passed, dice):
            what = f"“{words}”" if words else "something daring"
            result = "it comes off!" if passed else "it fails."
            return [say("{a} attempt{s} {what}, and {result}", who, what=what, result=result), *dice]
        case events.TookCover(who):
            return say(phrases.COVER, who, state.round)
        case events.Fled(who):
            return say("{a} turn{s} to flee!", who)
    raise TypeError(f"no wording for {event!r}")


def leapt(leap: events.Leapt) -> list[str | Line]:
    who, onto, dice = leap.who, bold(leap.vehicle.name), rolled(leap.who, leap.check)
    if not leap.slip:
        return [say("🤸 {a} leaps, and lands aboard {t}!", who, t=onto), dice]
    end = "and falls!" if leap.slip.total == 6 else "slips, and scrambles back."
    return [say("{a} leaps for {t}, {end}", who, t=onto, end=end), dice, Working(str(leap.slip))]


def aided(aid: events.Aided) -> list[str | Line]:
    who, patient, dice = bold(aid.who.name), bold(aid.patient.name), rolled(aid.who, aid.check)
    if not aid.healed:
        return [f"{who} fumbles {'the' if aid.who is aid.patient else f'{patient}’s'} bandage.", dice]
    deed = f"🩹 {who} ties a quick bandage" if aid.who is aid.patient else f"🩹 {who} patches {patient} up"
    waking = f" {patient} comes round!" if aid.woke else ""
    return [Line(f"{deed}, healing {counted(aid.healed, 'wound')}.{waking}", (aid.patient,), f"{deed}.{waking}"), dice]
