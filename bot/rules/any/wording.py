"""Events in words: a sentence, then its dice in small print."""

from collections.abc import Iterator

from bot.engine import story
from bot.engine.lines import Line, Working
from bot.engine.markup import bold, counted, few, listed
from bot.engine.story import Shared, Telling, Told, Wordings
from bot.rules.any import phrases
from bot.rules.any.events import Delayed, Effect, Fell, Tried, Undecided, Used
from bot.rules.any.moves import Move
from bot.rules.any.sheet import Character
from bot.rules.any.state import Battle, Shot


def narrate(state: Battle, events: list[object]) -> Iterator[Telling]:
    for event in events:
        match event:
            case Used(effects=[effect]):
                yield from on_one(state, event, effect)
            case Used():
                yield from on_several(state, event)
            case Undecided():
                yield undecided(event)
            case Tried():
                yield [tried(event), *event.dice]
            case Delayed():
                yield story.say(state, phrases.DELAYS, event.who)
            case Fell():
                yield story.say(state, phrases.FALLS, event.who)
            case str() | Line():
                yield event


def on_one(state: Battle, used: Used, effect: Effect) -> Iterator[Told]:
    who = used.who
    target = effect.target
    words: dict[str, object] = {"foe": "themselves" if target is who else target, "move": used.move.name}
    dice = [*test_dice(who, used.move, target, effect.shot), *amount_dice(used), *effect.dice]
    if not (effect.shot.hit or used.move.healing):
        yield Shared(state, phrases.MISSES, who, words, dice)
        return
    wording = story.next_wording(state, wordings_for(used.move, effect))
    in_full = story.fill(wording, who, many=False, harm=harm(used.move, effect), **words)
    yield Line(in_full, (target,), story.fill(wording, who, many=False, harm="", **words))
    yield from dice
    yield from aftermath(state, used.move, effect)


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


def on_several(state: Battle, used: Used) -> Iterator[Told]:
    names = few([bold(effect.target.name) for effect in used.effects])
    if used.move.healing:
        yield f"{bold(used.who.name)} uses {used.move.name} on {names}."
    else:
        yield story.say(state, phrases.SWEEPS, used.who, foe=names, move=used.move.name)
    yield from amount_dice(used)
    for effect in used.effects:
        target = effect.target
        lead = f"{bold(target.name)} {fate(used.move, effect)}"
        avoided = effect.saved and used.move.save and not used.move.save.halves
        figure = harm(used.move, effect) if effect.shot.hit and not avoided else ""
        ending = ", and is down." if effect.turned and not used.move.healing else "."
        yield Line(lead + figure + ending, (target,), lead + ending)
        yield from test_dice(used.who, used.move, target, effect.shot)
        yield from effect.dice
        if ending == ".":
            yield from aftermath(state, used.move, effect)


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


def test_dice(who: Character, move: Move, target: Character, shot: Shot) -> list[Line]:
    """A hidden fight leaves players their own dice, and withholds what they needed."""
    if not shot.dice:
        return []
    lead = "test" if move.healing else "to hit"
    return [Working(f"{lead}: {shot.dice}", (who, target), f"{lead}: {shot.own_dice}" if who.character else "")]


def amount_dice(used: Used) -> list[Line]:
    lead = "healing" if used.move.healing else "damage"
    return [Working(f"{lead}: {used.dice}", (used.who,))] if used.dice else []


def undecided(event: Undecided) -> list[Told]:
    assert event.move.test
    lead = f"{bold(event.who.name)} uses {event.move.name} on {bold(event.target.name)}"
    in_full = f"{lead}, who has no {event.move.test.versus}. The GM decides."
    return [
        Line(in_full, (event.who, event.target), f"{lead}. The GM decides."),
        *test_dice(event.who, event.move, event.target, event.shot),
    ]


def tried(event: Tried) -> str:
    what = f"“{event.words}”" if event.words else event.skill or "something else"
    skill = f" with {event.skill}" if event.words and event.skill else ""
    verdict = {True: ", and succeeds", False: ", and fails", None: ""}[event.passed]
    return f"{bold(event.who.name)} tries {what}{skill}{verdict}."
