"""Characters coming into a fight, and going from it."""

from bot.engine import typed
from bot.engine.markup import bold, small
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter
from bot.referee.changes.playing import play_on
from bot.referee.messages import Reply
from bot.referee.records.character import Character, readable
from bot.referee.records.fight import Fight
from bot.referee.records.lookup import require_free, require_ruleset
from bot.store import characters


def require_open(fight: Fight) -> None:
    if fight.state.setup.locked:
        raise Refusal("The GM has locked this fight. Ask them to open it with /fight lock.")


def enter(fight: Fight, character: Character, options: typed.Options, part: Fighter | None = None) -> Reply:
    """With `part`, the character takes over from an understudy."""
    call, row = fight.call, character.row
    require_open(fight)
    require_ruleset(row, fight.ruleset)
    require_free(call, row)
    if part := part or own_part(fight, character):
        part.refit(character.fighter.sheet)
        part.character, part.understudy, part.autopilot = row.id, False, None
        fight.play.emit(f"{bold(part.name)} has a player now.")
    else:
        fight.ruleset.join(fight.play, character.fighter.model_copy(deep=True), **options)
        if fight.state.begun:
            fight.play.emit(small(f"{row.name} acts from the next round."))
    if character.fighter.harm and row.table_id != call.table.id:
        fight.play.emit(f"{row.name} comes wounded from another table, and heals on this one's clock from now on.")
    character.enlist(fight.id)
    fight.rights.owners[row.id] = row.owner_id
    play_on(fight, f"{row.name} joining")
    return Reply([f"✓ You are playing {row.name}."])


def fit_to_join(fight: Fight) -> list[Character]:
    call, taken = fight.call, {typed.key(piece.name) for piece in fight.state.pieces()}
    rows = characters.owned(call.db, call.caller.guild, call.caller.user)
    rows = [row for row in rows if row.ruleset == fight.ruleset.name and not row.fight_id]
    fit = [each for each in readable(call, rows) if not each.fighter.fallen(fight.state.rules)]
    return [each for each in fit if typed.key(each.name) not in taken or own_part(fight, each)]


def standing_in(fight: Fight) -> list[Fighter]:
    return [each for each in fight.state.fighters.values() if each.understudy and not each.fallen(fight.state.rules)]


def own_part(fight: Fight, character: Character) -> Fighter | None:
    """The understudy for a ready-made character kept from another day. Taking over must not wipe out wounds."""
    parts = (part for part in standing_in(fight) if part.name == character.name)
    return None if character.fighter.harm else next(parts, None)


def depart(fight: Fight, fighter: Fighter) -> None:
    setup = fight.state.setup
    setup.leaving = [each for each in setup.leaving if each != fighter.id]
    fight.play.emit(f"{bold(fighter.name)} leaves the fight.")
    fight.ruleset.remove(fight.play, fighter)
