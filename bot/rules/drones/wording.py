"""Events in words: a sentence, and then its dice."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.engine.dice import Check
from bot.engine.lines import Line, Working
from bot.engine.markup import bold, small
from bot.engine.story import Telling, voice
from bot.rules.drones import events, phrases
from bot.rules.drones.sheet import Drone


def tell(event: events.Event) -> Telling:
    match event:
        case events.NoInitiative():
            return small("There is no initiative. All choose in secret, and an exchange goes to whoever rolls higher.")
        case events.Exchanged():
            return [*exchanged(event)]
        case events.Hurt():
            return [*aftermath(event, 0)]
        case events.Yielded(who, round):
            return "🏳️ " + bold(about(who, phrases.YIELDS, round))
        case events.Improvised():
            return improvised(event)
        case events.StillToCome(strikes, fleeing):
            plans = [f"{who.name} goes for {target.name}" for who, target in strikes]
            plans += [f"{who.name} flees" for who in fleeing]
            return [small(f"Still to come: {' · '.join(plans)}")] if plans else []
        case events.Thwarted(who, target):
            return small(f"{who.name}'s blow at {target.name} is never struck.")
        case events.Ran(who, away, round):
            if away:
                return "💨 " + bold(about(who, phrases.GETAWAYS, round))
            return voice(phrases.COLLARED, round, who.id).format(who=bold(who.name))
        case _:
            assert_never(event)


def about(who: Drone, wordings: Sequence[str], round: int) -> str:
    return voice(wordings, round, who.id).format(who=who.name)


def in_hand(weapon: str) -> str:
    return "a fist" if weapon == "fist" else f"the {weapon}"


def total(check: Check) -> str:
    return str(check if any(amount for _, amount in check.terms) else check.roll)


def exchanged(event: events.Exchanged) -> Iterator[str | Line]:
    winner, loser, blow = event.winner, event.loser, event.blow
    both = winner.who, loser.who

    def one_of(wordings: Sequence[str], weapon: str = "") -> str:
        wording = voice(wordings, event.round + winner.who.id, loser.who.id)
        return wording.format(who=bold(winner.who.name), foe=bold(loser.who.name), weapon=weapon)

    if not blow:
        yield one_of(phrases.TIES if event.tied else phrases.EVASIONS)
    elif not blow.hurt:
        yield one_of(phrases.TAPS)
    else:
        hit = f"💥 {one_of(phrases.BLOWS, in_hand(blow.weapon))}"
        felt = f" for {blow.hurt.lost}" if loser.who.character else ""
        yield Line(f"{hit} for {blow.damage}.", both, f"{hit}{felt}.")
    own = [f"{e.who.name} {e.check.roll if e.swayed else total(e.check)}" for e in (winner, loser) if e.who.character]
    yield Working(f"{total(winner.check)} v {total(loser.check)}", both, "".join(own))
    if blow:
        yield Working(f"{winner.check.total - loser.check.total} × {blow.factor}", both)
    if blow and blow.hurt:
        yield from aftermath(blow.hurt, event.round)


def aftermath(hurt: events.Hurt, round: int) -> Iterator[str]:
    who = hurt.who
    if hurt.out:
        yield "😵 " + bold(about(who, phrases.OUTS, round))
    if hurt.turned_serious and who.character:
        yield f"🩹 {bold(who.name)} will need a doctor: it is serious."


def improvised(event: events.Improvised) -> Telling:
    who, answer, verdict = bold(event.who.name), event.answer, event.verdict
    if answer.by == "autopilot":
        return f"{who} hunts high and low for someone to hit."
    idea = f"{who} tries {f'“{answer.words}”' if answer.words else 'something else'}"
    if not verdict:
        return f"💡 {idea}."
    return [f"✅ {idea}, and it comes off!" if verdict.passed else f"❌ {idea}, and makes a hash of it.", *verdict.dice]
