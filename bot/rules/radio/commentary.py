"""A stretch of driving in words: one breath from the announcer, and each driver's dice under it."""

from bot.engine.dice import Check, show_terms
from bot.engine.endings import the
from bot.engine.lines import Line, Working
from bot.engine.markup import bold, figure, listed, signed
from bot.engine.pieces import Piece
from bot.rules.radio import events, phrases
from bot.rules.radio.phrases import say
from bot.rules.radio.pieces import Obstacle
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio
from bot.rules.radio.tables import FALL_PLACES, TARGET


def sums(who: Piece, check: Check) -> str:
    """A player's roll names every modifier. An NPC's skill and seat go without saying."""
    if isinstance(who, Person) and who.character:
        return str(check)
    usual = [signed(amount) for _, amount in check.terms[:2] if amount]
    return " ".join(filter(None, [str(check.roll), *usual, show_terms(check.terms[2:]), f"= {figure(check.total)}"]))


def tell(state: Radio, stretch: list[events.Driving]) -> list[str | Line]:
    signs = [sign(each.obstacle) for each in stretch if isinstance(each, events.RoadAhead) and each.obstacle]
    said = " ".join(filter(None, [*(remark(state, each) for each in stretch), better_line(state, stretch)]))
    endings = [ending(each) for each in stretch if isinstance(each, events.Outran | events.Caught)]
    if not (signs or said or endings):
        said = "Nothing between them!" if len(stretch) > 1 else "On they go!"
    return [*signs, said, *endings, *dice(stretch)]


def sign(obstacle: Obstacle) -> str:
    text = obstacle.description
    return f"🚧 {text}!" if text[-1].isalnum() else f"🚧 {text}"


def remark(state: Radio, event: events.Driving) -> str:
    match event:
        case events.DrivingChosen(who, "reckless", medium):
            return say(phrases.RECKLESS[medium], who, state.round)
        case events.DrivingChosen(who, "escape", _):
            return say(phrases.ESCAPING, who)
        case events.Manoeuvred(who, medium, _, mishap) if mishap and mishap.total < 6:
            return say(phrases.COMPLICATIONS[medium], who, state.round, state.phase)
        case events.Manoeuvred(who, "foot", _, mishap) if mishap:
            return say("{a} fall{s} headlong: a wound, and back {n} places!", who, n=FALL_PLACES)
        case events.Manoeuvred(who, _, _, mishap) if mishap:
            return say("{a} lose{s} control!", who)
        case events.Manoeuvred(who, _, _, _, stunt) if stunt and stunt.total >= TARGET and not state.is_npc(who):
            return say("{a} pull{s} off the {stunt}!", who, stunt=stunt.terms[0][0])
        case events.GapMeasured(gap):
            if gap == 1:
                return "Almost caught!"
            return "Almost clear!" if gap == state.rules.chase_escape - 1 else f"The gap is {gap}."
    return ""


def better_line(state: Radio, stretch: list[events.Driving]) -> str:
    """It goes without saying once the only rival has failed, and in a chase the gap is the news."""
    scores = [(each.check.total, each.who) for each in stretch if isinstance(each, events.Positioned) and each.check]
    best = [who for total, who in scores if total == max(total for total, _ in scores)]
    if len(scores) < 2 or len(best) > 1 or any(isinstance(each, events.GapMeasured) for each in stretch):
        return ""
    return say(phrases.BETTER_LINE, best[0], state.round, state.phase)


def ending(event: events.Outran | events.Caught) -> str:
    if isinstance(event, events.Caught):
        return f"🚨 {bold('Caught!')} There is no outrunning them now for {the(event.quarry)}."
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
            full.append(f"pos {sums(event.who, event.check)}")
            public.append(f"pos {event.check.total}")
    return road + [
        Working(f"{who.name} {', '.join(full)}", (who,), f"{who.name} {', '.join(public)}" if public else "")
        for who, full, public in rolls.values()
    ]
