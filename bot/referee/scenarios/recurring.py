"""Recurring NPCs: where the table's cast has one of a scenario's people, they come as they now are."""

from bot.engine import typed
from bot.engine.markup import few
from bot.engine.refusal import Refusal
from bot.referee.play import entering
from bot.referee.records import cast
from bot.referee.records.fight import Fight
from bot.referee.records.placed import Placed, everything


def bring_from_cast(fight: Fight) -> None:
    """Give a newly staged fight its recurring NPCs from the cast. The GM is told who came, and why any stays out."""
    wanted = set(fight.state.setup.recurring)
    if not wanted:
        return
    rows = {typed.key(name): row for name, row in cast.named(fight.call).items() if row.ruleset == fight.ruleset.name}
    came = []
    absent = []
    for placed in everything(fight.ruleset, fight.state):
        name = placed.name
        if name not in wanted or not (row := rows.pop(typed.key(name), None)):
            continue
        try:
            entering.tie(fight, placed, row)
        except Refusal as refusal:
            absent.append((placed, str(refusal)))
        else:
            came.append(name)
    for placed, why in reversed(absent):  # a crew before its vehicle
        crew = [each.name for each in placed.riders()]
        leave_out(fight, placed)
        fight.call.tell(f"{placed.piece.name} stays out{f', with {few(crew)}' if crew else ''}. {why}")
        came = [name for name in came if name not in crew]
    if came:
        fight.call.tell(f"From the cast, as they now are: {few(came, 12)}.")


def leave_out(fight: Fight, placed: Placed) -> None:
    state = fight.state
    if not placed.reserve:
        fight.ruleset.remove(fight.play, placed.piece)
    elif placed.index:
        del placed.reserve.scenes[placed.index]
    else:
        state.reserves = [each for each in state.reserves if each is not placed.reserve]
