"""Rolling a move or a signed stat for its own sake: in /check, and through Other."""

import re
from typing import Any

from bot.engine import limits, typed
from bot.engine.dice import Term
from bot.engine.lines import Line, Working
from bot.engine.markup import listed
from bot.engine.refusal import Refusal
from bot.engine.skills import SkillRoll, Verdict
from bot.engine.state import Answer, State
from bot.notation import formulas
from bot.rules.any import attack, moves, rolling, stats
from bot.rules.any.moves import Move, Test
from bot.rules.any.rolling import Result
from bot.rules.any.sheet import Character
from bot.rules.any.state import AnyPlay

IMPROVISED = "Improvised move"
MOST_TIES = 20  # dice such as d1 could tie for ever
HINT_ROOM = 100


def bonuses(character: Character) -> dict[str, int]:
    return {stat.name: stat.bonus for stat in stats.every(character.sheet.stats) if stat.bonus is not None}


def plus(name: str, bonus: int) -> Move:
    return Move(name, test=Test(formulas.read(f"d20{bonus:+}" if bonus else "d20")))


def find_move(character: Character, text: str) -> Move:
    """A move or a signed stat from the sheet, any name with a bonus, or a move that is typed out."""
    text = typed.prose(text, "move", moves.LONGEST)
    names = {name: name for name in (*bonuses(character), *character.sheet.move_names())}
    if not (name := typed.same(text, names)):
        if moves.name_and_rest(text)[0]:
            return moves.read(text)
        if moves.UNNAMED.search(text):
            return moves.read(f"{IMPROVISED}: {text}")
        if given := re.fullmatch(r"(.*?) ?([-+] ?[0-9]+)", typed.signs(text)):
            bonus = typed.number(given[2], "The bonus", -limits.AMOUNT, limits.AMOUNT)
            return plus(typed.name(given[1] or "d20"), bonus)
        fix = "For any other, give its bonus or its dice: “climb +2”, or “climb: d100 <= 40”."
        name = typed.pick(text, names, f"move or signed stat on {character.name}'s sheet", fix)
    return character.sheet.move(name) or plus(name, bonuses(character)[name])


def roll_alone(play: AnyPlay, character: Character, move: Move, terms: list[Term], adjust: str = "") -> Verdict:
    """Roll a move's test at no one. It has a verdict only if it says what it needs."""
    test = test_of(move)
    terms = play.state.terms(character, terms)
    result = rolling.roll_adjusted(test.formula, adjust, play.dice, move.name, character.id)
    dice: list[Line] = [Working(result.shown(terms), (character,))]
    if test.compares or test.versus.isdecimal():
        return Verdict(result.passes(terms, int(test.versus or 0)), dice)
    return Verdict(None, dice, int(result.total(terms)))


def test_of(move: Move) -> Test:
    if not move.test:
        raise Refusal(f"{move.name} has no test to roll. Name a move that has one, or a signed stat such as DEX +2.")
    return move.test


def standing(result: Result, terms: list[Term]) -> tuple[bool, float]:
    """How a roll ranks in a contest: a pass beats a failure, and then the higher total or the wider margin wins."""
    return bool(result.comparison) and result.passes(terms), float(result.total(terms))


class MoveRoll(SkillRoll[Character]):
    """A skill's term holds the move's name or text. Its dice are the move's own, so the term adds nothing."""

    CALLED = "Move"
    ADJUSTMENTS = rolling.ADJUSTMENTS

    def skills(self, fighter: Character) -> dict[str, int]:
        return dict.fromkeys([*fighter.sheet.move_names(), *bonuses(fighter)], 0)

    def unlisted(self, fighter: Character, name: str) -> Term:
        """One of a group, or an opponent, who lacks it. A missing stat counts as 0, as it does in a save."""
        return name if moves.name_and_rest(name)[0] or re.search("[0-9]$", name) else f"{name} +0", 0

    def term(self, fighter: Character, text: str) -> Term:
        find_move(fighter, text)
        return text, 0

    def attempt(self, play: AnyPlay, fighter: Character, terms: list[Term], why: str = "check") -> Verdict:
        (skill, _), *others = terms
        return roll_alone(play, fighter, find_move(fighter, skill), others)

    def contest(
        self,
        play: AnyPlay,
        fighter: Character,
        terms: list[Term],
        foe: Character | None,
        theirs: Term,
        why: str = "check",
    ) -> Verdict:
        """A `vs` test must meet the opponent's stat. In any other both roll, and on a tie both roll again."""
        assert foe
        (skill, _), *others = terms
        test = test_of(find_move(fighter, skill))
        terms = play.state.terms(fighter, others)
        if test.versus and (needed := attack.needs(test, foe)) is not None:
            ours = rolling.roll(test.formula, play.dice, why, fighter.id)
            return Verdict(ours.passes(terms, needed), [Working(ours.shown(terms), (fighter,))])
        their_test = test_of(find_move(foe, theirs[0]))
        if test.compares != their_test.compares:
            raise Refusal(f"Only one of those rolls has a comparison. Give {foe.name} one of the same kind to roll.")
        dice: list[Line] = []
        for _ in range(MOST_TIES):
            ours = rolling.roll(test.formula, play.dice, why, fighter.id)
            other = rolling.roll(their_test.formula, play.dice, why, foe.id)
            dice.append(Working(ours.shown(terms), (fighter,)))
            dice.append(Working(f"{foe.name} {other.shown(foe.gm_terms())}", (foe,)))
            if standing(ours, terms) != standing(other, foe.gm_terms()):
                return Verdict(standing(ours, terms) > standing(other, foe.gm_terms()), dice)
        raise Refusal("Those rolls tie every time. Name others.")

    def other_menu(self, state: State[Any], fighter: Character) -> dict[str, float]:
        return {}

    def other_hint(self, state: State[Any], fighter: Character) -> str:
        typed_out = "like “Chair: d20+2 vs AC for 1d6”. Empty rolls nothing."
        names = [*self.skills(fighter)]
        while names and len(hint := f"{listed([*names, 'one'], 'or')} {typed_out}") > HINT_ROOM:
            names.pop()
        return hint if names else f"A name from the sheet, or one {typed_out}"

    def other_targets(self, state: State[Any], fighter: Character) -> list[Character]:
        return [*state.targets(fighter), *(ally for ally in state.allies(fighter) if ally.harm)]

    def read_other(self, state: State[Any], fighter: Character, answer: Answer) -> Answer:
        move = find_move(fighter, answer.skill) if answer.skill else None
        if answer.adjust:
            rolling.read_adjustment(answer.adjust)
            if not (move and move.test):
                raise Refusal("An adjustment changes a test. Under Move, name one that has a test, or leave it out.")
        if move and (move.is_attack or move.healing):
            check_targets(state, fighter, move, answer.targets)
        return answer


def check_targets(state: State[Any], user: Character, move: Move, ticked: tuple[int, ...]) -> None:
    allies = [ally for ally in state.allies(user) if ally.harm]
    possible = {each.id for each in (allies if move.healing else state.targets(user))}
    whom = "an ally who is hurt" if move.healing else "an enemy in sight"
    if not possible or not possible.issuperset(ticked):
        raise Refusal(f"{move.name} is for {whom}. Choose another target, or another move.")
    if len(ticked) > 1 and not move.area:
        raise Refusal(f"{move.name} is not an area move. Tick one target.")
    if move.healing and not move.area and not ticked and len(possible) > 1:
        raise Refusal(f"More than one is hurt. Under On, tick whom {move.name} is for.")


SKILL_ROLL = MoveRoll(1, 20)
