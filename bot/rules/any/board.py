"""The board, and what the ? button and the odds say about it."""

from collections.abc import Iterator

from bot.engine.lines import Board, Gauge, Line, Row, by_side
from bot.engine.markup import bold, capital, few, listed
from bot.engine.prompts import Prompt
from bot.rules.any import attack, moves, prompts
from bot.rules.any.moves import Move
from bot.rules.any.sheet import Character, HouseRules
from bot.rules.any.state import Battle


def row(character: Character, rules: HouseRules) -> Row:
    fallen = character.fallen(rules)
    gauge = Gauge("", character.hp_left, character.sheet.hp)
    return Row(character, [gauge], [fallen], down=bool(fallen or character.fate))


def board(state: Battle) -> Board:
    order = state.order()
    rows = [row(character, state.rules) for character in order]
    return Board("", [], by_side(rows), order=[each.id for each in order] if state.begun else [])


def legend(state: Battle) -> Iterator[str]:
    yield "The figures are hit points. At 0 someone is down, until healed."
    if state.begun:
        yield "The board is in order of initiative."


def explain(state: Battle, character: Character, prompt: Prompt) -> Iterator[str | Line]:
    if any(option.key == prompts.HIT for option in prompt.options):
        yield f"{bold('Hit')} and {bold('Miss')}: the target lacks the stat to roll against, so the GM decides."
        return
    only_rolled = []
    for move in map(moves.outline, character.sheet.moves):
        if move.is_attack or move.healing:
            yield Line(f"{bold(capital(move.name))} {in_words(state, character, move)}", (character,))
        else:
            only_rolled.append(move.name)
    if only_rolled:
        yield Line(f"No “for” or “heals”, so no button: {listed(only_rolled)}. Use Other or /check.", (character,))
    if not character.sheet.moves:
        yield Line("There are no moves on the sheet. Add some with /any character, or use Other.", (character,))
    if character.used or character.delayed:
        delay = "comes once a round, before anything else is done"
    else:
        delay = "moves this turn to the end of the round"
    yield f"{bold('End turn')} passes play on, and {bold('Delay')} {delay}."
    yield f"{bold('Other')} is for anything else: a move with advantage or a bonus, or one typed for once."


def in_words(state: Battle, character: Character, move: Move) -> str:
    """What a move does, and why it has no button if it has none."""
    sentences = [f"{listed(what_it_does(move))}."]
    if move.save:
        sentences.append(f"A {move.save.name} save {'halves' if move.save.halves else 'avoids'} it.")
    if move.area:
        sentences.append("You tick whom it reaches.")
    if move.limited:
        sentences.append("Count its uses yourself.")
    if move.healing and not state.patients(character):
        sentences.append("It has no button, since no ally is hurt.")
    elif move.is_attack and not state.targets(character):
        sentences.append("It has no button, since no enemy is in sight.")
    return " ".join(sentences)


def what_it_does(move: Move) -> list[str]:
    parts = ["needs no roll"]
    if test := move.test:
        versus = test.versus if test.versus.isdecimal() else f"the target's {test.versus}"
        parts = [f"rolls {test.formula.text}{f' to meet {versus}' if test.versus else ''}"]
    if move.damage:
        parts.append(f"deals {move.damage.text}{', ignoring armour' if move.ignores_armour else ', less any armour'}")
    if move.healing:
        parts.append(f"heals {move.healing.text}")
    if move.conditions:
        parts.append(f"leaves them {listed(condition.name for condition in move.conditions)}")
    return parts


def caveats(state: Battle) -> Iterator[str]:
    """What the odds assume where the table would be asked."""
    lacking: dict[str, dict[str, None]] = {}
    idle = []
    for character in state.standing():
        if not (move := prompts.usual_move(character)):
            idle.append(character.name)
        elif move.test:
            for enemy in state.enemies(character):
                if attack.needs(move.test, enemy) is None:
                    lacking.setdefault(move.test.versus, {})[enemy.name] = None
    for stat, names in [*lacking.items()][:3]:
        yield f"{stat} is missing for {few([*names])}: each attack against it counts as a miss."
    if idle:
        yield f"With no unlimited move that deals damage, these do nothing: {few(idle)}."
