"""A stretch of driving in words: one breath from the announcer, and each driver's dice under it."""

from collections.abc import Iterator

from bot.engine.dice import Check, add_up, show_terms
from bot.engine.endings import the
from bot.engine.lines import Line, Working
from bot.engine.markup import bold, capital, figure, listed, signed
from bot.engine.pieces import Piece
from bot.rules.radio import events, phrases
from bot.rules.radio.phrases import say
from bot.rules.radio.pieces import Obstacle
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio
from bot.rules.radio.tables import FALL_PLACES, TARGET


def sums(who: Piece, check: Check) -> str:
    """A player's roll names every modifier. An NPC's first two, its skill and its seat or driving, are added up."""
    if isinstance(who, Person) and who.character:
        return str(check)
    usual = add_up(check.terms[:2])
    parts = [str(check.roll), signed(usual) if usual else "", show_terms(check.terms[2:]), f"= {figure(check.total)}"]
    return " ".join(filter(None, parts))


def tell(state: Radio, stretch: list[events.Driving]) -> list[str | Line]:
    signs = [sign(each.obstacle) for each in stretch if isinstance(each, events.RoadAhead) and each.obstacle]
    said = [*sentences(state, stretch), *(gap(state, each) for each in stretch if isinstance(each, events.GapMeasured))]
    endings = [ending(each) for each in stretch if isinstance(each, events.Outran | events.Caught)]
    steady = [each.who for each in stretch if isinstance(each, events.Manoeuvred)]
    if steady and not (said or endings):
        said = ["Neck and neck!" if len(steady) > 1 else say("{a} hold{s} steady.", steady[0])]
    return [*signs, " ".join(said), *endings, *dice(stretch)]


def sign(obstacle: Obstacle) -> str:
    text = obstacle.description
    return f"🚧 {text}!" if text[-1].isalnum() else f"🚧 {text}"


def sentences(state: Radio, stretch: list[events.Driving]) -> list[str]:
    """One for each driver who did anything worth the telling."""
    drivers: dict[int, Piece] = {}
    done: dict[int, list[str]] = {}
    for who, phrase in deeds(state, stretch):
        drivers[who.id] = who
        done.setdefault(who.id, []).append(phrase)
    return [f"{bold(drivers[key].name)} {listed(things)}." for key, things in done.items()]


def deeds(state: Radio, stretch: list[events.Driving]) -> Iterator[tuple[Piece, str]]:
    moment = state.round, state.phase
    for event in stretch:
        match event:
            case events.DrivingChosen(who, "reckless", medium):
                yield who, say(phrases.RECKLESS[medium], who, *moment)
            case events.DrivingChosen(who, "escape", _):
                yield who, say("make{s} a break for it", who)
            case events.Manoeuvred(who, medium, _, mishap) if mishap and mishap.total < 6:
                yield who, say(phrases.COMPLICATIONS[medium], who, *moment)
            case events.Manoeuvred(who, "foot", _, mishap) if mishap:
                yield who, say("fall{s} headlong, taking a wound and losing {n} places", who, n=FALL_PLACES)
            case events.Manoeuvred(who, _, _, mishap) if mishap:
                yield who, say("lose{s} control", who)
            case events.Manoeuvred(who, _, _, _, stunt) if stunt and stunt.total >= TARGET and not state.is_npc(who):
                yield who, say("nail{s} the {stunt}", who, stunt=stunt.terms[0][0])
    if leader := better_line(stretch):
        yield leader, say(phrases.BETTER_LINE, leader, *moment)


def better_line(stretch: list[events.Driving]) -> Piece | None:
    """It goes without saying once the only rival has failed, and in a chase the gap is the news."""
    scores = [(each.check.total, each.who) for each in stretch if isinstance(each, events.Positioned) and each.check]
    best = [who for total, who in scores if total == max(total for total, _ in scores)]
    if len(scores) < 2 or len(best) > 1 or any(isinstance(each, events.GapMeasured) for each in stretch):
        return None
    return best[0]


def gap(state: Radio, measured: events.GapMeasured) -> str:
    if measured.gap == state.rules.chase_escape - 1:
        return "One more place will do it!"
    return "Only one place in it!" if measured.gap == 1 else f"The gap is {measured.gap}."


def ending(event: events.Outran | events.Caught) -> str:
    if isinstance(event, events.Caught):
        return f"🚨 {bold('Caught!')} {capital(the(event.quarry))} must turn and fight."
    return f"💨 Clean away: {listed(bold(mover.name) for mover in event.movers)}!"


def dice(stretch: list[events.Driving]) -> list[Working]:
    """A driver's rolls go together. Only those with a skill in them are ever hidden."""
    road = [Working(f"Obstacle {each.roll}") for each in stretch if isinstance(each, events.RoadAhead) and each.roll]
    rolls: dict[int, tuple[Piece, list[str], list[str]]] = {}
    for event in stretch:
        if isinstance(event, events.Manoeuvred):
            _, full, public = rolls.setdefault(event.who.id, (event.who, [], []))
            full.append(sums(event.who, event.check))
            if event.stunt:
                full.append(f"stunt {sums(event.who, event.stunt)}")
            if event.mishap:
                full.append(str(event.mishap))
                public.append(str(event.mishap))
        elif isinstance(event, events.Positioned) and event.check:
            _, full, public = rolls.setdefault(event.who.id, (event.who, [], []))
            full.append(f"pos {sums(event.who, event.check) if add_up(event.check.terms) else event.check.roll}")
            public.append(f"pos {event.check.total}")
    return road + [
        Working(f"{who.name} {', '.join(full)}", (who,), f"{who.name} {', '.join(public)}" if public else "")
        for who, full, public in rolls.values()
    ]
