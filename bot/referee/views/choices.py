"""A prompt's own buttons and its Target menu. Each button says what is at stake, and the best attack leads."""

from collections.abc import Callable
from typing import Any

from bot.engine.lines import Veil
from bot.engine.markup import few
from bot.engine.pieces import Piece
from bot.engine.prompts import Option, Prompt
from bot.engine.state import Answer, State
from bot.referee.messages import Control, Panel

LONGEST_LABEL = 80  # Discord's limit
TARGET = "Target: "


def choices(
    prompt: Prompt,
    veil: Veil,
    target: int,
    press: Callable[[str], str],
    aim: Callable[[int], str],
    *,
    secret_target: bool = False,
) -> Panel:
    """A prompt as a panel, with its menu on `target`. `press` and `aim` make the ids of its buttons and its menu.

    With `secret_target`, nothing in it gives away whom it is aimed at.
    """
    aimed = next((each.piece for each in prompt.targets if each.piece.id == target), None)
    panel = Panel(hint=prompt.hint)
    for option in best_first(prompt, veil):
        if option.reaches(target):
            chance = None if secret_target and option.aims else option.chance_against(target)
            text = label(prompt, option, chance, aimed, veil)
            panel.buttons.append(Control(id=press(option.key), label=text, style="main" if option.main else "plain"))
    if len(prompt.targets) > 1:
        panel.menu_title = "Target: chosen in secret" if secret_target else "Target"
        for each in prompt.targets:
            is_shown = each.piece is aimed and not secret_target  # a closed menu shows this entry, and not its title
            name = TARGET + each.piece.name if is_shown else each.piece.name
            panel.menu.append(Control(id=aim(each.piece.id), label=name, note=veil.say(each.note), chosen=is_shown))
    return panel


def label(prompt: Prompt, option: Option, chance: float | None, aimed: Piece | None, veil: Veil) -> str:
    """Such as "Club · 72% · 2 dmg", less any figure that a hidden fight keeps from this audience."""
    if prompt.fighter and veil.hides(prompt.fighter):
        return option.label
    stakes = []
    if chance is not None and not (option.tells and aimed and veil.hides(aimed)):
        stakes.append(f"{chance:.0%} {option.chance_of}".strip())
    if option.damage is not None:
        stakes.append(f"{round(option.damage, 1):g} dmg")
    if option.gain:
        stakes.append(option.gain)
    return " · ".join([option.label, *stakes])[:LONGEST_LABEL]


def best_first(prompt: Prompt, veil: Veil) -> list[Option]:
    """The options with their attacks sorted by chance and damage together. The rest keep their places.

    Each goes by its best chance against anyone, so that the buttons stay put when the target changes.
    """
    attacks = [option for option in prompt.options if option.damage is not None]
    if len(attacks) < 2 or (prompt.fighter and veil.hides(prompt.fighter)):
        return prompt.options
    hidden_targets = veil.hides(*(each.piece for each in prompt.targets))
    chances_are_secret = hidden_targets and any(option.tells for option in attacks)

    def worth(option: Option) -> float:
        damage = option.damage or 0
        return damage if chances_are_secret else damage * best_chance(option)

    ranked = iter(sorted(attacks, key=worth, reverse=True))
    return [option if option.damage is None else next(ranked) for option in prompt.options]


def best_chance(option: Option) -> float:
    """Its chance against the easiest target. One that shows no chance is taken to be sure."""
    chances = [option.chance] if option.aims is None else option.aims.values()
    return max((1 if chance is None else chance for chance in chances), default=0)


def in_words(state: State[Any], prompt: Prompt, choice: Answer) -> str:
    """A choice as it is read back to whoever made it, such as "Pistol → Rook"."""
    option = next((each for each in prompt.options if each.key == choice.option), None)
    if not option:
        return "something that cannot be done as things stand"
    if option.several:
        return f"{option.label} → {few([piece.name for piece in state.pieces() if piece.id in choice.targets])}"
    if option.aims is not None:
        names = (each.piece.name for each in prompt.targets if each.piece.id == choice.target)
        return f"{option.label} → {next(names, 'the likeliest target')}"
    details = ", ".join(filter(None, [choice.words, choice.skill, choice.adjust]))
    return f"{option.label} ({details})" if details else option.label
