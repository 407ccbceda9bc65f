"""What someone is offered on their turn, and what autopilot takes."""

from bot.engine.lines import Line
from bot.engine.markup import bold, capital, counted, figure
from bot.engine.prompts import OTHER, Option, Prompt, Target
from bot.engine.state import Answer
from bot.rules.any import attack, figures, moves
from bot.rules.any.moves import Move
from bot.rules.any.sheet import Character
from bot.rules.any.state import Battle

MOVE, HEAL, END, DELAY, HIT, MISS = "m:", "h:", "end", "delay", "hit", "miss"


def turn(state: Battle, character: Character) -> Prompt:
    enemies = state.targets(character)
    options: list[Option] = []
    heals: list[Option] = []
    for move in map(moves.outline, character.sheet.moves):
        if move.is_attack and enemies:
            options.append(attack_option(state, character, move, enemies))
        elif move.healing:
            heals += heal_options(state, character, move)
    options += [*heals, Option(END, "End turn", main=not options)]
    if not (character.used or character.delayed):
        options.append(Option(DELAY, "Delay"))
    options.append(Option(OTHER, "Other", takes_target=True))
    targets = [Target(each, Line(f"{each.hp_left} of {each.sheet.hp} hit points", (each,))) for each in enemies]
    return Prompt(character.name, question(character), options, targets, weakest(enemies))


def question(character: Character) -> str:
    """Only a player is told how many actions are left, since an NPC's number may be hidden."""
    if character.character and character.sheet.actions > 1:
        return f"{counted(character.sheet.actions - character.used, 'action')} left"
    return "your turn goes on" if character.used else "your turn"


def attack_option(state: Battle, character: Character, move: Move, enemies: list[Character]) -> Option:
    return Option(
        MOVE + move.name,
        capital(move.name),
        aims=attack.chances(state, character, move, enemies),
        tells=bool(move.test and (move.test.versus or any(enemy.sways_attacks for enemy in enemies))),
        main=True,
        damage=mean_amount(character, move),
        gain=", ".join(condition.name for condition in move.conditions)[:30],
        several=move.area,
    )


def mean_amount(character: Character, move: Move) -> float | None:
    """The mean damage or healing, if the move has any and it can be had quickly."""
    amount = move.damage or move.healing
    if not amount or move.name not in figures.affordable(character.sheet.moves):
        return None
    return figures.mean(amount).amount


def heal_options(state: Battle, healer: Character, move: Move) -> list[Option]:
    """A button for each ally who is hurt, or for an area move one for them all."""
    if not (patients := state.patients(healer)):
        return []
    chance = attack.chances(state, healer, move, [healer])[healer.id]
    mean = mean_amount(healer, move)
    gain = "heals" if mean is None else f"heals {round(mean, 1):g}"
    label = capital(move.name)
    if move.area:
        aims = {patient.id: chance for patient in patients}
        return [Option(MOVE + move.name, label, chance, aims, gain=gain, several=True)]
    return [
        Option(f"{HEAL}{move.name}@{patient.id}", f"{label}: {patient.name}", chance, on=patient.id, gain=gain)
        for patient in patients
    ]


def move_name(key: str) -> str:
    """The name of the move that an option's key stands for."""
    return key.removeprefix(HEAL).rpartition("@")[0] if key.startswith(HEAL) else key.removeprefix(MOVE)


def weakest(enemies: list[Character]) -> int:
    return min(enemies, key=lambda enemy: enemy.hp_left).id if enemies else 0


def usual_move(character: Character) -> Move | None:
    """The first move that deals damage and is not limited."""
    return next((move for move in map(moves.outline, character.sheet.moves) if move.damage and not move.limited), None)


def autopilot(state: Battle, character: Character) -> Answer:
    move = usual_move(character)
    enemies = state.targets(character)
    if not (move and enemies):
        return Answer(END)
    return Answer(MOVE + move.name, weakest(enemies), targets=tuple(each.id for each in enemies if move.area))


def follow_up(state: Battle, character: Character, last: Answer) -> Answer | None:
    """Repeat a planned attack for the rest of the turn, unless it is limited. After anything else they are asked."""
    move = character.sheet.move(move_name(last.option)) if last.option.startswith(MOVE) else None
    return last if move and move.damage and not move.limited else None


def hit_or_miss(state: Battle, attacker: Character) -> Prompt:
    assert state.attack
    shot = state.attack.undecided()
    assert shot
    name = bold(state.fighters[shot.target].name)
    total = f"a natural 20, for {shot.total}," if shot.critical else figure(shot.total)
    asked = Line(f"does {total} hit {name}?", (attacker, state.fighters[shot.target]), f"does that hit {name}?")
    return Prompt(attacker.name, asked, [Option(HIT, "Hit", main=True), Option(MISS, "Miss")])
