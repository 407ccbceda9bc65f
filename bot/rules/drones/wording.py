"""Events in words: a sentence, and then its dice."""

from collections.abc import Iterator
from typing import assert_never

from bot.engine.dice import Check, show_terms
from bot.engine.markup import bold, figure, signed, small
from bot.engine.sentences import Line, Working
from bot.engine.story import Telling, Told, say, the
from bot.rules.drones import events, phrases
from bot.rules.drones.state import Scuffle
from bot.rules.drones.tables import WEAPONS


def narrate(state: Scuffle, happened: list[events.Event | Told]) -> Iterator[Telling]:
    for event in happened:
        yield event if isinstance(event, Told) else tell(state, event)


def tell(state: Scuffle, event: events.Event) -> Telling:
    match event:
        case events.NoInitiative():
            return small("There is no initiative: all choose in secret.")
        case events.Exchanged():
            return [*exchanged(state, event)]
        case events.Hurt():
            return [*aftermath(state, event)]
        case events.Yielded(who):
            return "🏳️ " + bold(say(state, phrases.YIELDS, who.name))
        case events.Improvised():
            return improvised(state, event)
        case events.StillToCome(strikes, fleeing):
            plans = [f"{who.name} goes for {target.name}" for who, target in strikes]
            plans += [f"{who.name} flees" for who in fleeing]
            return [small(f"Still to come: {' · '.join(plans)}")] if plans else []
        case events.Thwarted(who, target):
            return small(f"{who.name}'s blow at {target.name} is never struck.")
        case events.Ran(who, away):
            return "💨 " + bold(say(state, phrases.GETAWAYS, who.name)) if away else say(state, phrases.COLLARED, who)
        case _:
            assert_never(event)


def manner(weapon: str) -> str:
    """Which wordings suit the weapon."""
    return phrases.MANNERS.get(weapon, "blunt") if weapon in WEAPONS else "unknown"


def with_article(weapon: str) -> str:
    return "a fist" if weapon == "fist" else the(weapon)


def exchanged(state: Scuffle, event: events.Exchanged) -> Iterator[str | Line]:
    who = event.winner.who
    foe = event.loser.who
    blow = event.blow
    if not blow:
        yield say(state, phrases.TIES if event.tied else phrases.EVASIONS, who, foe=foe)
    elif not blow.hurt:
        yield say(state, phrases.TAPS, who, foe=foe)
    else:
        hit = "💥 " + say(state, phrases.BLOWS[manner(blow.weapon)], who, foe=foe, weapon=with_article(blow.weapon))
        felt = f" for {blow.hurt.lost}" if foe.character else ""
        yield Line(f"{hit} for {blow.damage}.", (who, foe), f"{hit}{felt}.")
    yield from dice(event)
    if blow and blow.hurt:
        yield from aftermath(state, blow.hurt)


def dice(event: events.Exchanged) -> Iterator[Working]:
    """Both rolls, the winner's first, and how the damage follows. A hidden fight leaves players their own roll."""
    winner = event.winner
    loser = event.loser
    both = winner.who, loser.who
    players = [effort for effort in (winner, loser) if effort.who.character]
    own = "".join(f"{each.who.name} {each.check.roll if each.swayed else total(each.check)}" for each in players)
    yield Working(f"{total(winner.check)} v {total(loser.check)}", both, own)
    if event.blow:
        yield Working(f"damage {winner.check.total - loser.check.total} × {event.blow.factor}", both)


def total(check: Check) -> str:
    """A roll and what was added. Vim comes first in every roll, and goes unnamed so that both rolls fit on a line."""
    if not any(amount for _, amount in check.terms):
        return str(check.roll)
    (_, vim), *others = check.terms
    parts = [str(check.roll), signed(vim) if vim else "", show_terms(others), f"= {figure(check.total)}"]
    return " ".join(filter(None, parts))


def aftermath(state: Scuffle, hurt: events.Hurt) -> Iterator[str]:
    who = hurt.who
    if hurt.out:
        yield "😵 " + bold(say(state, phrases.OUTS, who.name))
    if hurt.turned_serious and who.character:
        yield "🩹 " + say(state, phrases.SERIOUS, who)


def improvised(state: Scuffle, event: events.Improvised) -> Telling:
    if event.answer.by == "autopilot":  # which chooses Other only when every enemy is hidden
        return say(state, phrases.SEARCHES, event.who)
    words = event.answer.words
    idea = f"{bold(event.who.name)} tries {f'“{words}”' if words else 'something else'}"
    if not (verdict := event.verdict):
        return f"💡 {idea}."
    return [f"✅ {idea}, and it comes off!" if verdict.passed else f"❌ {idea}, and makes a hash of it.", *verdict.dice]
