"""A stretch of driving in words: one breath from the announcer, and each driver's dice under it."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine import story
from bot.engine.dice import add_up
from bot.engine.grouping import grouped
from bot.engine.markup import bold, capital, listed
from bot.engine.pieces import Piece
from bot.engine.sentences import Line, Working
from bot.rules.radio import events, phrases
from bot.rules.radio.announcer import brief_sums, named, say, sums
from bot.rules.radio.pieces import Obstacle
from bot.rules.radio.state import Radio
from bot.rules.radio.tables import FALL_PLACES, TARGET

FALL = f"fall{{s}} headlong, taking a wound and losing {FALL_PLACES} places"


class Deed(NamedTuple):
    who: Piece
    wording: str  # what follows their name


class Throw(NamedTuple):
    """One of a driver's rolls, in small print."""

    who: Piece
    in_full: str
    public: str = ""  # what a hidden fight leaves of it: only a roll with a skill in it is kept back


def tell(state: Radio, stretch: list[events.Driving]) -> list[str | Line]:
    signs = [sign(each.obstacle) for each in stretch if isinstance(each, events.RoadAhead) and each.obstacle]
    said = sentences(state, stretch)
    said += [gap(state, each) for each in stretch if isinstance(each, events.GapMeasured)]
    endings = [ending(each) for each in stretch if isinstance(each, events.Outran | events.Caught)]
    steady = [each.who for each in stretch if isinstance(each, events.Manoeuvred)]
    if steady and not (said or endings):
        said = [story.next_wording(state, phrases.LEVEL) if len(steady) > 1 else say(state, phrases.STEADY, steady[0])]
    return [*signs, " ".join(said), *endings, *dice(stretch)]


def sign(obstacle: Obstacle) -> str:
    text = obstacle.description
    return f"🚧 {text}!" if text[-1].isalnum() else f"🚧 {text}"


def sentences(state: Radio, stretch: list[events.Driving]) -> list[str]:
    """A sentence for each driver who did anything worth the telling."""
    by_driver = grouped(deeds(state, stretch), lambda deed: deed.who.id).values()
    return [say(state, "{who} " + listed(deed.wording for deed in done) + ".", done[0].who) for done in by_driver]


def deeds(state: Radio, stretch: list[events.Driving]) -> Iterator[Deed]:
    def deed(who: Piece, wordings: story.Wordings) -> Deed:
        return Deed(who, story.next_wording(state, wordings))

    for event in stretch:
        match event:
            case events.DrivingChosen(who, "reckless", medium):
                yield deed(who, phrases.RECKLESS[medium])
            case events.DrivingChosen(who, "escape", _):
                yield deed(who, phrases.BREAKS)
            case events.Manoeuvred(who, medium, _, mishap) if mishap and mishap.total < 6:
                yield deed(who, phrases.COMPLICATIONS[medium])
            case events.Manoeuvred(who, medium, _, mishap) if mishap:
                yield Deed(who, FALL) if medium == "foot" else deed(who, phrases.LOSING_CONTROL)
            case events.Manoeuvred(who, _, _, _, stunt) if stunt and stunt.total >= TARGET and not state.is_npc(who):
                yield deed(who, phrases.STUNTS)
    if leader := best_placed(stretch):
        yield deed(leader, phrases.BETTER_LINE)


def best_placed(stretch: list[events.Driving]) -> Piece | None:
    """Who won the position roll, if that is news. It is not when no rival rolled, or in a chase, where the gap is."""
    if any(isinstance(each, events.GapMeasured | events.Outran | events.Caught) for each in stretch):
        return None
    scores = [(each.check.total, each.who) for each in stretch if isinstance(each, events.Positioned) and each.check]
    if len(scores) < 2:
        return None
    highest = max(total for total, _ in scores)
    leaders = [who for total, who in scores if total == highest]
    return leaders[0] if len(leaders) == 1 else None


def gap(state: Radio, measured: events.GapMeasured) -> str:
    if measured.gap == state.rules.chase_escape - 1:
        return f"The gap is {measured.gap}: one more place will do it!"
    if measured.gap == 1:
        return "Only one place in it!"
    return story.next_wording(state, phrases.GAPS).format(gap=measured.gap)


def ending(event: events.Outran | events.Caught) -> str:
    if isinstance(event, events.Caught):
        return f"🚨 {bold('Caught!')} {capital(story.the(event.quarry))} must turn and fight."
    return f"💨 Clean away: {listed(map(named, event.movers))}!"


def dice(stretch: list[events.Driving]) -> list[Working]:
    """The obstacle die, and then each driver's rolls together."""
    lines = [
        Working(f"{'Obstacle' if each.obstacle else 'No obstacle'} {each.roll}")
        for each in stretch
        if isinstance(each, events.RoadAhead) and each.roll
    ]
    for theirs in grouped(throws(stretch), lambda throw: throw.who.id).values():
        who = theirs[0].who
        in_full = ", ".join(throw.in_full for throw in theirs)
        public = ", ".join(throw.public for throw in theirs if throw.public)
        lines.append(Working(f"{who.name}: {in_full}", (who,), f"{who.name}: {public}" if public else ""))
    return lines


def throws(stretch: list[events.Driving]) -> Iterator[Throw]:
    for event in stretch:
        if isinstance(event, events.Manoeuvred):
            yield Throw(event.who, f"{'run' if event.medium == 'foot' else 'steer'} {brief_sums(event.check)}")
            if event.stunt:
                yield Throw(event.who, f"stunt {brief_sums(event.stunt)}")
            if event.mishap:
                mishap = f"mishap {event.mishap}"
                yield Throw(event.who, mishap, mishap)
        elif isinstance(event, events.Positioned) and (check := event.check):
            shown = sums(event.who, check) if add_up(check.terms) else check.roll
            yield Throw(event.who, f"position {shown}", f"position {check.total}")
