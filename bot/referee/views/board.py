"""The board, as lines of text."""

from collections.abc import Iterable

from bot.engine.grouping import grouped
from bot.engine.lines import Veil
from bot.engine.markup import bold, counted, few, listed, small
from bot.engine.pieces import Piece
from bot.referee.records.fight import Fight


def board(fight: Fight, veil: Veil) -> list[str]:
    """The title and the round, anything unusual about the fight, and a line for each piece."""
    state = fight.state
    setup = state.setup
    asked = [prompt.fighter.id for prompt in fight.prompts if prompt.fighter]
    up = asked[0] if len(asked) == 1 and not setup.paused else 0
    stage = f"round {state.round}" if state.round else "setting up"
    lines = [small(" · ".join([setup.title, stage, *flags_of(fight)]))]
    lines += veil.board(fight.board, up)
    if setup.cast and (free := [part.name for part in state.free_parts(setup.cast)]):
        lines.append(small(f"Ready-made: {listed(free)}. Autopilot plays any part that no player fills."))
    return lines


def flags_of(fight: Fight) -> list[str]:
    state = fight.state
    setup = state.setup
    phase = fight.board.phase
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
    """The pieces' sheets, for the GM. Those who are alike share one."""
    lines: list[str] = []
    for sheet, alike in grouped(pieces, lambda piece: tuple(fight.ruleset.describe_piece(fight.state, piece))).items():
        if sheet:
            lines += [bold(few([piece.name for piece in alike])), *sheet]
    return lines
