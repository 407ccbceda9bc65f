"""Events in words: a sentence, and then its dice."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import assert_never

from bot.engine.board import names, stem
from bot.engine.dice import Check, Roll, show_terms
from bot.engine.markup import bold, signed, small
from bot.engine.sentences import Line, Working
from bot.engine.story import Shared, Telling, Told, say, the
from bot.rules.who import events, phrases, tables
from bot.rules.who.sheet import Character, Weapon
from bot.rules.who.state import Skirmish
from bot.rules.who.tables import range_name


def narrate(state: Skirmish, happened: list[events.Event | Told]) -> Iterator[Telling]:
    for event, following in pairwise([*happened, None]):
        if isinstance(event, Told):
            yield event
        elif event and not walks_on(event, following):
            yield tell(state, event)


def walks_on(event: object, following: object) -> bool:
    """Whether this is a step with another like it to come. Only the last is told."""
    if not (isinstance(event, events.Moved) and isinstance(following, events.Moved)):
        return False
    return following.who is event.who and following.closer == event.closer


def tell(state: Skirmish, event: events.Event) -> Telling:
    match event:
        case events.Initiative(order):
            alike = groupby(order, key=lambda each: stem(each.name))
            return small(f"By DEX: {' → '.join(names(run) for _, run in alike)}")
        case events.Attacked():
            return attacked(state, event)
        case events.Wound(who):
            name = bold(who.name)
            said = with_loss(f"💥 {name} is hit", event) if event.hurt else f"{name} shrugs it off."
            return [said, *wound_dice(event), *fall(state, event)]
        case events.Moved():
            return moved(state, event)
        case events.TookCover(who):
            return "🛡️ " + say(state, phrases.COVER, who)
        case events.Aided():
            return aided(state, event)
        case events.Improvised(who, words, verdict):
            tries = f"{bold(who.name)} tries {f'“{words}”' if words else 'something else'}"
            return [f"✅ {tries}, and it works!" if verdict.passed else f"❌ {tries}, and fails.", *verdict.dice]
        case events.Waited(who, searching):
            if searching:
                return say(state, phrases.SEARCHES, who)
            return say(state, phrases.WAITS, who) if who.character else []
        case _:
            assert_never(event)


def manner(weapon: Weapon) -> str:
    """Which wordings suit the weapon. One of a table's own gets those that assume least."""
    if weapon.arm.kind == "ranged":
        return "beam" if weapon.name in phrases.BEAMS else "gun" if weapon.name in phrases.GUNS else "ranged"
    listed = tables.WEAPONS.get(weapon.name)
    return "unarmed" if listed and listed.kind == "unarmed" else "contact"


def with_article(weapon: Weapon) -> str:
    return f"a {weapon.name}" if manner(weapon) == "unarmed" else the(weapon.name)


def attacked(state: Skirmish, event: events.Attacked) -> Telling:
    who = event.who
    foe = event.target
    weapon = with_article(event.weapon)
    dice = [event.aim.working("to hit", in_full=True)] if event.aim else []
    if event.dodge:
        dice.append(event.dodge.working("dodge"))

    if blow := event.blow:
        dice += blow_dice(who, blow)
        if not blow.wound.hurt:
            return [say(state, phrases.HARMLESS, who, foe=foe, weapon=weapon), *dice]
        wordings = phrases.CRITICALS if blow.critical else phrases.HITS[manner(event.weapon)]
        hit = say(state, wordings, who, foe=foe, weapon=weapon)
        return [with_loss(f"💥 {hit}", blow.wound), *dice, *fall(state, blow.wound)]
    if event.dodge:
        return [say(state, phrases.DODGES, who, foe=foe, weapon=weapon), *dice]
    if manner(event.weapon) in ("beam", "gun"):
        return Shared(state, phrases.SHOTS_WIDE, who, {"foe": bold(foe.name)}, dice)
    return Shared(state, phrases.MISSES, who, {"foe": bold(foe.name), "weapon": weapon}, dice)


def with_loss(sentence: str, wound: events.Wound) -> Line:
    real = f" ({wound.real} real)" if wound.real and wound.temporary else ""
    return Line(f"{sentence} for {wound.real + wound.temporary}{real}.", (wound.who,), f"{sentence}.")


def thrown(roll: Roll) -> str:
    """A roll's faces, or only the total of three dice or more. The log has them all."""
    return f"🎲{roll.total}" if len(roll.faces) > 2 else str(roll)


def blow_dice(who: Character, blow: events.Blow) -> Iterator[Working]:
    if blow.shield:
        yield blow.shield.working("shield")
    roll = blow.damage.roll
    terms = blow.damage.terms
    table_a = f" (Table A {blow.table_a})" if blow.table_a else ""
    adds = f"doubled {show_terms(terms[1:])}" if blow.critical else show_terms(terms)
    yield Working(f"damage {thrown(roll)} on {roll.count}d{roll.sides}{table_a} {adds}".strip(), (who,))
    yield from wound_dice(blow.wound)


def wound_dice(wound: events.Wound) -> Iterator[Working]:
    yield from (Working(stopped(each), (wound.who,)) for each in wound.stopped)
    if wound.save:
        yield wound.save.working("END save")


def stopped(armour: Check) -> str:
    ((worn, add),) = armour.terms
    return f"less {worn} {thrown(armour.roll)} {signed(add) if add else ''}".strip()


def fall(state: Skirmish, wound: events.Wound) -> list[str]:
    return [bold(say(state, phrases.FALLS[wound.fell], wound.who.name))] if wound.fell else []


def moved(state: Skirmish, step: events.Moved) -> str:
    if step.fled:
        return bold(f"💨 {step.who.name} runs for it, and gets away!")
    said = say(state, phrases.ADVANCES if step.closer else phrases.RETREATS, step.who, foe=step.target)
    return f"{said}, to {range_name(step.distance)} range." if step.distance else f"{said}."


def aided(state: Skirmish, aid: events.Aided) -> Telling:
    who = bold(aid.who.name)
    patient = bold(aid.patient.name)
    own = aid.who is aid.patient
    dice = [aid.test.working(in_full=True)]
    if not aid.test.passed:
        return [f"{who} fumbles the bandages{'' if own else f', and {patient} is no better'}.", *dice]
    if aid.saved:
        return [f"🩹 {who} pulls {patient} back from the brink: unconscious, but alive.", *dice]
    if aid.woke:
        said = f"🩹 {who} brings {patient} round"
    elif own:
        said = f"🩹 {who} stops for running repairs"
    else:
        said = "🩹 " + say(state, phrases.AID, who, patient=patient)
    real = f" ({aid.real} real)" if aid.real else ""
    dice.append(Working(f"healing {aid.roll}", (aid.who,)))
    return [Line(f"{said}, restoring {aid.regained}{real}.", (aid.patient,), f"{said}."), *dice]
