"""The board, as lines of text."""

from bot.engine.lines import Veil
from bot.engine.markup import bold, listed, small
from bot.referee.records.fight import Fight


def board(fight: Fight, veil: Veil) -> list[str]:
    state, setup, drawn = fight.state, fight.state.setup, fight.ruleset.board(fight.state)
    stage = [f"Round {state.round}", drawn.phase * (not state.outcome)] if state.round else ["Setting up"]
    flags = ["⏸️ paused" * setup.paused, "🔒 locked" * setup.locked, "hidden" * bool(veil.over)]
    lines = [bold(setup.title), " · ".join(filter(None, [*stage, *flags])), *veil.board(drawn)]
    if setup.cast and (free := [part.name for part in state.free_parts(setup.cast)]):
        lines.append(small(f"Ready-made: {listed(free)}. Autopilot plays any part that no player fills."))
    return lines
