"""Revealing a draft: the fight is posted, and those listed in it join."""

from contextlib import suppress

from bot.engine import reserves
from bot.engine.markup import bold, heading, listed
from bot.engine.pieces import Fighter
from bot.engine.refusal import Refusal
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Reply
from bot.referee.play import entering
from bot.referee.play.advance import play_on
from bot.referee.records import copies, episodes
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.referee.records.placed import Placed
from bot.referee.records.subject import Subject
from bot.store import characters, fights, steps


def reveal_here(call: Call) -> Reply:
    return reveal(Fight.running(call))


@button("reveal", NUMBER, Who.GM, shown_as="Reveal")
def pressed(call: Call, fight_id: str) -> Reply:
    return reveal(Fight.of_button(call, fight_id))


def reveal(fight: Fight) -> Reply:
    """Post a draft. The fight starts afresh, so that neither its log nor an undo can tell how it was prepared."""
    call = fight.call
    setup = fight.state.setup
    if not fight.draft:
        raise Refusal("This fight is not a draft: everyone can see it already. /fight status posts it again.")
    fights.clear_log(call.db, fight.id)
    steps.trim(call.db, fight.row.channel_id, 0)
    setup.draft = False
    fight.row.snapshot = b""
    fight.row.last_entry = 0

    send_away_the_unfit(fight)
    fight.play.events.clear()
    fight.play.emit(f"{heading(setup.title)}\n{setup.story}")
    episodes.record(fight)
    joining = [copy.subject for copy in copies.in_play(call, fight.play) if copy.subject.row.fight_id != fight.id]
    for subject in joining:
        entering.tie_to_fight(fight, subject)
    party = [subject for subject in joining if isinstance(subject, Character)]
    play_on(fight, "the start", notice=entering.notice(fight, party))
    return Reply([f"{setup.title} is posted, and players can join."])


def send_away_the_unfit(fight: Fight) -> None:
    """Take out each who can no longer come, and tell the GM why."""
    call = fight.call
    setup = fight.state.setup
    if unseated := [row.name for key in setup.invited if (row := characters.get(call.db, key))]:
        call.tell(f"There was no place for {listed(unseated)}. They can press Join.")
    setup.invited = {}
    # Last first, so that taking out one of a reserve's crew leaves the others' places as they were.
    for placed, subject in reversed([*copies.in_play(call, fight.play)]):
        try:
            require_able_to_come(fight, subject)
        except Refusal as refusal:
            call.tell(f"{bold(subject.name)} stays out. {refusal}")
            send_away(fight, placed)


def require_able_to_come(fight: Fight, subject: Subject) -> None:
    if subject.row.table_id != fight.call.table.id:
        raise Refusal("They have gone to another table since.")
    if subject.row.fight_id != fight.id:
        entering.require_fit(fight, subject)


def send_away(fight: Fight, placed: Placed) -> None:
    """Take a piece out of a draft. Whoever was aboard it comes without it."""
    play = fight.play
    state = fight.state
    if placed.reserve:
        reserves.strike_off(play, placed.reserve, placed.index)
        return
    if all(piece is not placed.piece for piece in state.pieces()):
        return
    riders = [] if isinstance(placed.piece, Fighter) else placed.riders()
    crew = reserves.lift_in_play(play, placed.piece)[1:]
    fight.ruleset.remove(play, placed.piece)
    for scene in crew:
        with suppress(Refusal):
            reserves.bring(play, [scene])
    for fighter in [each for each in riders if each.character]:
        entering.move(fight, fighter, {})
    if isinstance(placed.piece, Fighter):
        fight.rights.owners.pop(placed.piece.character, None)
