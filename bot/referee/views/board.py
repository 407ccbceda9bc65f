"""The board, as lines of text."""

from collections.abc import Iterable

from bot.engine.grouping import grouped
from bot.engine.lines import Veil
from bot.engine.markup import bold, counted, few, listed, small
from bot.engine.phone import fits
from bot.engine.pieces import Piece
from bot.referee.records.fight import Fight


def board(fight: Fight, veil: Veil) -> list[str]:
    state, setup, drawn = fight.state, fight.state.setup, fight.board
    asked = [prompt.fighter.id for prompt in fight.prompts if prompt.fighter]
    up = asked[0] if len(asked) == 1 and not setup.paused else 0
    stage, flags = f"round {state.round}" if state.round else "setting up", flags_of(fight, drawn.phase)
    lines = [f"{bold(setup.title)} · {stage}"]
    if not fits(lines[0]):
        lines, flags = [bold(setup.title)], [stage, *flags]
    if flags:
        lines.append(small(" · ".join(flags)))
    lines += veil.board(drawn, up)
    if setup.cast and (free := [part.name for part in state.free_parts(setup.cast)]):
        lines.append(small(f"Ready-made: {listed(free)}. Autopilot plays any part that no player fills."))
    return lines


def flags_of(fight: Fight, phase: str) -> list[str]:
    state, setup = fight.state, fight.state.setup
    if state.outcome:
        return []
    entered = len(fight.call.dice.entered)
    flags = {
        phase: phase and state.round,
        "draft: only GMs see this": fight.draft,
        "⏸️ paused": setup.paused,
        "🔒 locked": setup.locked,
        "hidden figures": setup.hidden,
        f"🎲 {counted(entered, 'entered result')} waiting": entered,
    }
    return [flag for flag, raised in flags.items() if raised]


def sheets(fight: Fight, pieces: Iterable[Piece]) -> list[str]:
    """Those who are alike share one."""
    lines: list[str] = []
    for sheet, alike in grouped(pieces, lambda piece: tuple(fight.ruleset.describe_piece(fight.state, piece))).items():
        if sheet:
            lines += [bold(few([piece.name for piece in alike])), *sheet]
    return lines
