"""Events in words: a sentence, and then its dice."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import assert_never

from bot.engine.board import names, stem
from bot.engine.dice import Check, Roll, show_terms
from bot.engine.lines import Line, Working
from bot.engine.markup import bold, signed, small
from bot.engine.story import Miss, Telling, Told, voice
from bot.rules.who import events, phrases
from bot.rules.who.sheet import Character, Weapon
from bot.rules.who.state import Skirmish
from bot.rules.who.tables import range_name


def narrate(_: Skirmish, happened: list[events.Event | Told]) -> Iterator[Telling]:
    for event, following in pairwise([*happened, None]):
        if isinstance(event, Told):
            yield event
        elif isinstance(event, events.Moved):
            yield stride(event, following)
        elif event:
            yield tell(event)


def stride(step: events.Moved, following: object) -> Telling:
    """Of several steps the same way only the last is told, and an attack that follows it can say at whom."""
    if isinstance(following, events.Moved) and following.who is step.who and following.closer == step.closer:
        return []
    attacks = isinstance(following, events.Attacked) and following.who is step.who and following.target is step.target
    return f"{bold(step.who.name)} closes in." if attacks and not step.distance else moved(step)


def tell(event: events.Event) -> Telling:
    match event:
        case events.Initiative(order):
            alike = groupby(order, key=lambda each: stem(each.name))
            return small(f"By DEX: {' → '.join(names(run) for _, run in alike)}")
        case events.Attacked():
            return attacked(event)
        case events.Wound(who):
            name = bold(who.name)
            said = with_loss(f"💥 {name} is hit", event) if event.hurt else f"{name} shrugs it off."
            return [said, *wound_dice(event), *fall(event, 0)]
        case events.Moved():
            return moved(event)
        case events.TookCover(who, round):
            return "🛡️ " + voice(phrases.COVER, round, who.id).format(who=bold(who.name))
        case events.Aided():
            return aided(event)
        case events.Improvised(who, words, verdict):
            tries = f"{bold(who.name)} tries {f'“{words}”' if words else 'something else'}"
            return [f"✅ {tries}, and it works!" if verdict.passed else f"❌ {tries}, and fails.", *verdict.dice]
        case events.Waited(who, searching):
            return f"{bold(who.name)} {'searches, and finds no one' if searching else 'watches and waits'}."
        case _:
            assert_never(event)


def manner(weapon: Weapon) -> str:
    kind = weapon.arm.kind
    if kind == "ranged":
        return "beam" if weapon.name in phrases.BEAMS else "ranged"
    return "unarmed" if kind == "unarmed" else "contact"


def attacked(event: events.Attacked) -> Telling:
    who, foe, blow = event.who, event.target, event.blow

    def one_of(wordings: Sequence[str]) -> str:
        wording = voice(wordings, event.beat + who.id, foe.id)
        return wording.format(who=bold(who.name), foe=bold(foe.name), weapon=event.weapon.name)

    dice = [event.aim.working(in_full=True)] if event.aim else []
    if event.dodge:
        dice.append(event.dodge.working("dodge"))
    if not blow:
        if event.dodge:
            return [one_of(phrases.DODGES), *dice]
        if event.weapon.arm.kind == "ranged":
            return Miss(who, one_of(phrases.SHOTS_WIDE), "fire wide.", dice)
        return Miss(who, one_of(phrases.SWINGS_WIDE), "hit only air.", dice)
    dice += blow_dice(who, blow)
    if not blow.wound.hurt:
        return [one_of(phrases.HARMLESS), *dice]
    hit = one_of([phrases.CRITICAL] if blow.critical else phrases.HITS[manner(event.weapon)])
    return [with_loss(f"💥 {hit}", blow.wound), *dice, *fall(blow.wound, event.beat)]


def with_loss(sentence: str, wound: events.Wound) -> Line:
    real = f" ({wound.real} real)" if wound.real and wound.temporary else ""
    return Line(f"{sentence} for {wound.real + wound.temporary}{real}.", (wound.who,), f"{sentence}.")


def thrown(roll: Roll) -> str:
    """The log has the faces of a handful."""
    return f"🎲{roll.total}" if len(roll.faces) > 2 else str(roll)


def blow_dice(who: Character, blow: events.Blow) -> Iterator[Working]:
    if blow.shield:
        yield blow.shield.working("shield")
    if blow.table_a:
        yield Working(f"Table A {blow.table_a}", (who,))
    roll, terms = blow.damage.roll, blow.damage.terms
    adds = f"doubled {show_terms(terms[1:])}" if blow.critical else show_terms(terms)
    yield Working(f"{roll.count}d{roll.sides} {thrown(roll)} {adds}".strip(), (who,))
    yield from wound_dice(blow.wound)


def wound_dice(wound: events.Wound) -> Iterator[Working]:
    yield from (Working(stopped(each), (wound.who,)) for each in wound.stopped)
    if wound.save:
        yield wound.save.working("END save")


def stopped(armour: Check) -> str:
    ((worn, add),) = armour.terms
    return f"less {worn} {thrown(armour.roll)} {signed(add) if add else ''}".strip()


def fall(wound: events.Wound, beat: int) -> list[str]:
    if not wound.fell:
        return []
    return [bold(voice(phrases.FALLS[wound.fell], beat, wound.who.id).format(who=wound.who.name))]


def moved(event: events.Moved) -> str:
    who, foe = bold(event.who.name), bold(event.target.name)
    if event.fled:
        return bold(f"💨 {event.who.name} runs for it, and gets away!")
    if not event.closer:
        return f"{who} backs off from {foe}, to {range_name(event.distance)} range."
    if event.distance:
        return f"{who} closes in on {foe}, to {range_name(event.distance)} range."
    return f"{who} closes in on {foe}."


def aided(event: events.Aided) -> Telling:
    who, patient = bold(event.who.name), bold(event.patient.name)
    own = event.who is event.patient
    dice = [event.test.working(in_full=True)]
    if not event.test.passed:
        return [f"{who} fumbles the bandages{'' if own else f', and {patient} is no better'}.", *dice]
    if event.saved:
        return [f"🩹 {who} pulls {patient} back from the brink: unconscious, but alive.", *dice]
    said = f"🩹 {who} stops for running repairs" if own else f"🩹 {who} patches {patient} up"
    if event.woke:
        said = f"🩹 {who} brings {patient} round"
    dice.append(Working(f"CURR {event.roll}", (event.who,)))
    return [Line(f"{said}, restoring {event.regained}.", (event.patient,), f"{said}."), *dice]
