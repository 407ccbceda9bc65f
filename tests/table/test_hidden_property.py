"""Two hidden fights that differ only in NPCs' figures, with the same outcomes, look the same to a player.

Before each press of a random fight, a twin is made whose NPCs have other figures. Both get the same press and the
same dice. Wherever the same things then happen, the story, the board, the prompts and the hints must be the same.
"""

import random
from collections import Counter
from dataclasses import fields, is_dataclass
from fractions import Fraction

from pydantic import ValidationError

from bot.engine.dice import Check, Dice, Roll
from bot.engine.lines import OPEN, Line, Veil, roughly
from bot.engine.pieces import Piece, Status
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.referee.views.panels import choices
from tests.rules.every.bout import Bout
from tests.rules.every.kits import every_ruleset

SEEDS, PRESSES, NUDGES = range(15), 5, 5
OF_A_PIECE = {"sheet", "condition", "spent", "factor", "armour", "full_armour", "pool", "full_pool"}
FIGURES = OF_A_PIECE | {"own", "against", "amount"}
# Parts of events that are no outcome, so that they may differ between twins, and must not show.
UNSEEN = {"shield", "table_a", "stopped", "save", "foe", "swayed", "turned_serious", "dot", "real", "temporary"}


class SameDice(Dice):
    """A roll comes out the same in both fights, whatever else was rolled before it."""

    def __init__(self, seed):
        super().__init__()
        self.seed, self.made = seed, Counter()

    def roll(self, count, sides, why, by=0):
        self.made[why, by] += 1
        self.source = random.Random(f"{self.seed} {why} {by} {self.made[why, by]}")
        return super().roll(count, sides, why, by)


def npcs_in(state, dump):
    groups = [group for group in dump.values() if isinstance(group, dict)]
    stored = [each for group in groups for each in group.values() if isinstance(each, dict) and "side" in each]
    hidden = {piece.id for piece in state.pieces() if Veil(state).hides(piece)}
    return [each for each in stored if each["id"] in hidden]


def figures(stored, *, inside=False):
    """Each place that holds one, as a container and a key."""
    for key, value in stored.items() if isinstance(stored, dict) else enumerate(stored):
        if isinstance(value, dict | list):
            yield from figures(value, inside=inside or key in FIGURES)
        elif key == "factor" or ((inside or key in FIGURES) and type(value) is int):
            yield stored, key


def situation(ruleset, state):
    """All of a fight but the NPCs' figures, for which it has only what anyone can see of them."""
    dump = state.model_dump(mode="json")
    for stored in npcs_in(state, dump):
        for key in [*OF_A_PIECE, "modifiers"]:
            stored.pop(key, None)
        stored["statuses"] = [(each["name"], each["turns"]) for each in stored["statuses"]]
    rows = ruleset.board(state).rows
    looks = [row.gauges and not row.down and roughly(row.gauges[0].share) for row in rows]
    fallen = [each.fallen(state.rules) for each in state.fighters.values()]
    offers = [[(each.key, [*(each.aims or ())]) for each in prompt.options] for prompt in prompts(ruleset, state)]
    return dump, looks, fallen, offers


def gist(thing):
    """An event without its numbers: who did what to whom, and whether it came off."""
    if isinstance(thing, Piece):
        return thing.id
    if isinstance(thing, list | tuple):
        return [gist(each) for each in thing]
    if isinstance(thing, Roll | Check | Line | Fraction):
        return True
    if is_dataclass(thing):
        parts = [gist(getattr(thing, each.name)) for each in fields(thing) if each.name not in UNSEEN]
        return type(thing), parts, getattr(thing, "passed", None)
    return getattr(thing, "name", bool(thing))  # a weapon is known by its name


def prompts(ruleset, state):
    return Play(ruleset, state, Dice()).prompts()


def twin_of(ruleset, state, source):
    """Figures are moved a point at a time, for as long as the sheets stay legal and no one looks any different."""
    dump, before, twin = state.model_dump(mode="json"), situation(ruleset, state), None
    places = [place for stored in npcs_in(state, dump) for place in figures(stored)]
    for holder, key in source.sample(places, min(len(places), NUDGES)):
        was = holder[key]
        holder[key] = str(Fraction(was) + Fraction(1, 7)) if key == "factor" else was + source.choice([-1, 1])
        if (tried := legal(ruleset, dump)) and situation(ruleset, tried) == before:
            twin = tried
        else:
            holder[key] = was
    return twin


def legal(ruleset, dump):
    try:
        state = ruleset.state.model_validate(dump)
        for fighter in state.fighters.values():
            ruleset.check(fighter)
    except (Refusal, ValidationError):
        return None
    return state


def press(ruleset, state, seed):
    play, source = Play(ruleset, state, SameDice(seed)), random.Random(seed)
    for prompt in play.prompts():
        target = source.choice(prompt.targets).piece.id if prompt.targets else 0
        options = [option for option in prompt.options if option.reaches(target)]
        (option,) = source.choices(options, [6 if option.main else 1 for option in options])
        play.answer(prompt, prompt.choose(option.key, target)._replace(by="player"))
    state.pressed = True
    play.run()
    return play


def outcomes(play):
    players = {fighter.id for fighter in play.state.fighters.values() if fighter.character}
    own_dice = [(roll.why, roll.by, roll.faces) for roll in play.dice.rolls if roll.by in players]
    return situation(play.ruleset, play.state), gist(play.events), own_dice


def seen(play, veil):
    shown = [veil.story(play.lines()), veil.board(play.ruleset.board(play.state))]
    shown.append(play.state.told)  # which decides the words of every later turn
    shown.append([*play.ruleset.legend(play.state)])
    for prompt in play.prompts():
        shown.append(veil.say(prompt.question))
        if prompt.about.character:
            shown.append([veil.say(line) for line in play.ruleset.explain(play.state, prompt.about, prompt)])
        for target in [prompt.likeliest, *(each.piece.id for each in prompt.targets)]:
            shown.append(choices(prompt, veil, target, str, str))
    return shown


def hidden_fight(ruleset, seed):
    bout = Bout(ruleset, f"hidden {seed}")
    bout.state.setup.hidden = True
    for fighter in bout.state.fighters.values():
        if not fighter.character and bout.source.random() < 0.3:
            fighter.gain(Status(name="dazzled", own=-2, against=2))
            fighter.gain_modifier("luck", 2, 3)
    return bout


@every_ruleset
def test_twins_with_the_same_outcomes_look_the_same(ruleset):
    compared = told_apart = 0
    for seed in SEEDS:
        bout = hidden_fight(ruleset, seed)
        for number in range(PRESSES):
            if bout.state.outcome:
                break
            twin = twin_of(ruleset, bout.state, bout.source)
            one = press(ruleset, bout.state, f"{seed} {number}")
            if twin and not bout.state.outcome:
                other = press(ruleset, twin, f"{seed} {number}")
                if outcomes(one) == outcomes(other):
                    assert seen(one, Veil(one.state)) == seen(other, Veil(twin)), (seed, number)
                    compared += 1
                    told_apart += seen(one, OPEN) != seen(other, OPEN)
    assert compared > len(SEEDS)
    assert told_apart > len(SEEDS) / 2  # or the twins would be alike whatever was hidden
