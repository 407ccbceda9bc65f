"""Events in words: a sentence, then its dice in small print."""

from collections.abc import Iterator

from bot.engine import story
from bot.engine.lines import Line, Working
from bot.engine.markup import bold, counted, few, figure, listed
from bot.engine.story import Shared, Telling, Told, Wordings
from bot.rules.any import phrases
from bot.rules.any.events import Delayed, Effect, Fell, Swept, Tried, Undecided
from bot.rules.any.moves import Move
from bot.rules.any.state import Battle


def narrate(state: Battle, events: list[object]) -> Iterator[Telling]:
    for event in events:
        match event:
            case Swept():
                yield swept(state, event)
            case Effect(one_of_several=True):
                yield from on_one_of_several(state, event)
            case Effect():
                yield from on_one(state, event)
            case Undecided():
                yield undecided(event)
            case Tried():
                yield tried(event)
            case Delayed():
                yield story.say(state, phrases.DELAYS, event.who)
            case Fell():
                yield story.say(state, phrases.FALLS, event.who)
            case str() | Line():
                yield event


def on_one(state: Battle, effect: Effect) -> Iterator[Told]:
    who = effect.who
    move = effect.move
    words: dict[str, object] = {"foe": "themselves" if effect.target is who else effect.target, "move": move.name}
    dice = [*test_dice(effect), *effect.dice]
    if not (effect.shot.hit or move.healing):
        yield Shared(state, phrases.MISSES, who, words, dice)
        return
    wording = story.next_wording(state, wordings_for(move, effect))
    mark = "💥 " if move.damage and effect.amount else ""
    in_full = story.fill(wording, who, many=False, harm=harm(move, effect), **words)
    veiled = story.fill(wording, who, many=False, harm="", **words)
    yield Line(mark + in_full, (effect.target,), mark + veiled)
    yield from dice
    yield from aftermath(state, move, effect)


def wordings_for(move: Move, effect: Effect) -> Wordings:
    if move.healing:
        return phrases.HEALS if effect.shot.hit else phrases.FAILS_TO_HEAL
    if effect.saved and move.save:
        return phrases.HALVES if move.save.halves else phrases.AVOIDS
    return phrases.CRITICALS if effect.shot.critical else phrases.HITS


def harm(move: Move, effect: Effect) -> str:
    if move.healing:
        return f" by {effect.amount}"
    return f" for {effect.amount or 'no damage'}" if move.damage else ""


def swept(state: Battle, event: Swept) -> list[Told]:
    names = few([bold(target.name) for target in event.targets])
    wordings = phrases.SWEEPS[:1] if event.move.healing else phrases.SWEEPS
    return [story.say(state, wordings, event.who, foe=names, move=event.move.name), Working(event.dice, (event.who,))]


def on_one_of_several(state: Battle, effect: Effect) -> Iterator[Told]:
    move = effect.move
    lead = f"{bold(effect.target.name)} {fate(move, effect)}"
    avoided = effect.saved and move.save and not move.save.halves
    amount = harm(move, effect) if effect.shot.hit and not avoided else ""
    fell = effect.turned and not move.healing
    ending = ", and is down." if fell else "."
    yield Line(lead + amount + ending, (effect.target,), lead + ending)
    yield from test_dice(effect)
    yield from effect.dice
    if not fell:
        yield from aftermath(state, move, effect)


def fate(move: Move, effect: Effect) -> str:
    """What an area move did to one of its targets."""
    if move.healing:
        return "is healed" if effect.shot.hit else "is no better"
    if not effect.shot.hit:
        return "is missed"
    if effect.saved and move.save:
        return "saves, and is half hit" if move.save.halves else "saves"
    return "takes a critical hit" if effect.shot.critical else "is hit"


def aftermath(state: Battle, move: Move, effect: Effect) -> Iterator[str]:
    if effect.turned:
        yield story.say(state, phrases.RISES if move.healing else phrases.FALLS, effect.target)
    if effect.conditions:
        names = [f"{name} for {counted(turns, 'turn')}" if turns else name for name, turns in effect.conditions]
        yield f"{bold(effect.target.name)} is now {listed(names)}."


def test_dice(event: Effect | Undecided) -> list[Line]:
    """A hidden fight leaves players their own dice, and withholds what they needed."""
    shot = event.shot
    if not shot.dice:
        return []
    lead = "test" if event.move.healing else "to hit"
    instead = f"{lead} 🎲{shot.own_dice}" if event.who.character else ""
    return [Working(f"{lead} 🎲{shot.dice}", (event.who, event.target), instead)]


def undecided(event: Undecided) -> list[Told]:
    assert event.move.test
    lead = f"{bold(event.who.name)} uses {event.move.name} on {bold(event.target.name)}"
    in_full = f"{lead}, who has no {event.move.test.versus}. The GM decides."
    return [
        Line(in_full, (event.who, event.target), f"{lead}. The GM decides."),
        *test_dice(event),
    ]


def tried(event: Tried) -> list[Told]:
    what = f"“{event.words}”" if event.words else event.skill or "something else"
    skill = f" with {event.skill}" if event.words and event.skill else ""
    lead = f"{bold(event.who.name)} tries {what}{skill}"
    if not (verdict := event.verdict):
        return [f"{lead}."]
    if verdict.total is not None:
        return [Line(f"{lead}, and rolls {figure(verdict.total)}.", (event.who,), f"{lead}."), *verdict.dice]
    return [f"{lead}, and {'succeeds' if verdict.passed else 'fails'}.", *verdict.dice]
