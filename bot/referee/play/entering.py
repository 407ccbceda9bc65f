"""The way into a fight, for characters and the cast alike. A draft takes copies of them, and holds no one."""

import inspect
from collections.abc import Container
from itertools import count

from bot.engine import limits, reserves, typed
from bot.engine.markup import bold, listed, mention, small
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter
from bot.referee.messages import Post, Reply
from bot.referee.play import upgrading
from bot.referee.play.advance import play_on
from bot.referee.play.scratch import scratch
from bot.referee.records import cast, copies, journal
from bot.referee.records.cast_member import Member
from bot.referee.records.character import Character, readable
from bot.referee.records.copies import Copy
from bot.referee.records.fight import Fight
from bot.referee.records.lookup import require_ruleset
from bot.referee.records.placed import Placed
from bot.referee.records.subject import Subject, require_free
from bot.store import characters
from bot.store.cast import CastRow
from bot.store.formats import Damaged


def require_fit(fight: Fight, subject: Subject) -> None:
    """Refuse one who cannot come into this fight, with the cause and what the GM can do about it."""
    name = subject.name
    piece = subject.piece
    if subject.ruleset is not fight.ruleset:
        raise Refusal(f"{name} is from a {subject.ruleset.name} fight, and this is a {fight.ruleset.name} one.")
    if not fight.draft:
        require_free(fight.call, subject.row)
    if not isinstance(piece, Fighter):
        reserves.bring(scratch(fight.call, fight.ruleset), [subject.scene()])  # which refuses a wreck
    elif why := piece.fallen(fight.state.rules):
        raise Refusal(f"{name} is {why}, and cannot fight. Use /gm heal first.")


def tie_to_fight(fight: Fight, subject: Subject) -> None:
    """Tie a subject to the fight that now has its copy, so that it stops healing and can be in no other."""
    if isinstance(subject, Character):
        fight.rights.owners[subject.row.id] = subject.row.owner_id
    if not fight.draft:
        subject.enlist(fight.id)


# The cast


def admit_cast(
    fight: Fight, members: list[Member], side: str | None = None, vehicle: str | None = None, round: int | None = None
) -> None:
    """Bring on the first of them, with the rest as its crew. With `round` they wait in reserve. The caller plays on."""
    cast.require_room(fight.play, len(members))
    for member in members:
        require_fit(fight, member)
    scenes = [member.scene().model_copy(deep=True) for member in members]
    if round is None:
        reserves.bring(fight.play, scenes, side, vehicle)
    else:
        reserves.hold(fight.play, scenes, round, side, vehicle)
    for member in members:
        tie_to_fight(fight, member)


def tie(fight: Fight, placed: Placed, row: CastRow) -> None:
    """Make a piece that is in the fight already one of the cast, as they now are. A refusal changes nothing."""
    try:
        member = Member(fight.call, row)
    except Damaged:
        raise Refusal(f"The cast's record of {row.name} is damaged. /cast drop removes it.") from None
    if fight.draft:
        member.as_it_stands()
    require_fit(fight, member)
    cast.require_room(fight.play, 1)
    if isinstance(placed.piece, Fighter) != isinstance(member.piece, Fighter):
        raise Refusal(f"The cast's {member.name} is not the same kind of thing. Rename one of the two.")
    placed.piece.kept = row.id
    copies.update(fight.play, [Copy(placed, member)])
    tie_to_fight(fight, member)


# Characters


def require_open(fight: Fight) -> None:
    if fight.draft:
        raise Refusal("No one can join a draft. List a player's character with /cast bring, or use /fight reveal.")
    if fight.state.setup.locked:
        raise Refusal("The GM has locked this fight. Ask them to open it with /fight lock.")


def require_options(fight: Fight, options: typed.Options) -> None:
    """Refuse any option that this game's `join` does not take."""
    taken = inspect.signature(fight.ruleset.join).parameters
    if any(each.kind is each.VAR_KEYWORD for each in taken.values()):
        return
    for name in options.keys() - taken.keys():
        raise Refusal(f"A {fight.ruleset.name} character joins with no {name}. Leave {name} out.")


def enter(fight: Fight, character: Character, options: typed.Options, part: Fighter | None = None) -> Reply:
    """Have the caller's own character join, and play on. With `part`, it takes over from an understudy."""
    require_open(fight)
    require_ruleset(character.row, fight.ruleset)
    require_free(fight.call, character.row)
    empty_handed = fight.ruleset.create()
    for belonging in empty_handed.BELONGINGS:  # a player who joins says afresh what is in hand
        setattr(character.fighter, belonging, getattr(empty_handed, belonging))
    admit(fight, character, options, part)
    sheet = fight.ruleset.describe(fight.players()[character.row.id], fight.state.rules)
    play_on(fight, f"{character.name} joining")
    return Reply([f"You are playing {bold(character.name)}.", *map(small, sheet)])


def admit(fight: Fight, character: Character, options: typed.Options, part: Fighter | None = None) -> None:
    """Put a character's copy on the board. The caller has made sure that it is free, and plays on."""
    row = character.row
    fight.rights.owners[row.id] = row.owner_id  # before joining, when the rules may ask whose it is
    if part := part or part_to_take_over(fight, character):
        take_over(fight, character, part)
    else:
        fight.ruleset.join(fight.play, copies.bare_copy(character.fighter), **options)
        fight.state.setup.yet_to_act.append(row.id)
        if fight.state.begun:
            fight.play.emit(small(f"{row.name} acts from the next round."))
    note_move(fight, character)
    tie_to_fight(fight, character)


def note_move(fight: Fight, character: Character) -> None:
    if character.fighter.harm and character.row.table_id != fight.call.table.id:
        fight.play.emit(
            f"{character.name} comes wounded from another table, and heals on this one's clock from now on."
        )


def part_to_take_over(fight: Fight, character: Character) -> Fighter | None:
    """The understudy of the character's name. If either is hurt, it plays on under another name instead."""
    part = understudy_for(fight, character)
    if not part or not (part.harm or character.fighter.harm):
        return part
    name = unused(part.name, names_in(fight))
    fight.play.emit(small(f"Autopilot's {part.name} plays on as {name}."))
    part.name = name
    return None


def take_over(fight: Fight, character: Character, part: Fighter) -> None:
    fight.play.emit(f"{bold(part.name)} has a player now.")
    part.refit(character.fighter.sheet)
    part.name = character.name
    part.character = character.row.id
    part.understudy = False
    part.autopilot = None


def understudy_for(fight: Fight, character: Character) -> Fighter | None:
    """The part of the character's name that autopilot is playing, as it may be for one kept from another day."""
    parts = (each for each in fight.state.fighters.values() if each.understudy)
    return next((part for part in parts if typed.key(part.name) == typed.key(character.name)), None)


def create_for_caller(fight: Fight, fighter: Fighter) -> Character:
    """Make the caller a character by this press, so that undoing the press unmakes it."""
    character = Character.create(fight.call, fight.ruleset, fighter)
    character.remember()
    fight.call.before[character.row.id][journal.MADE] = True
    return character


def fit_to_join(fight: Fight) -> list[Character]:
    """The caller's characters who could join now."""
    call = fight.call
    taken = names_in(fight)
    rows = characters.owned(call.db, call.caller.guild, call.caller.user)
    rows = [row for row in rows if row.ruleset == fight.ruleset.name and not row.fight_id]
    fit = [each for each in readable(call, rows) if not each.fighter.fallen(fight.state.rules)]
    return [each for each in fit if typed.key(each.name) not in taken or understudy_for(fight, each)]


def names_in(fight: Fight) -> set[str]:
    return {typed.key(piece.name) for piece in fight.state.pieces()}


def unused(name: str, keys: Container[str]) -> str:
    """The name itself, or else with the first number that makes it free."""
    names = (name if number == 1 else f"{name[: limits.NAME - 4]} {number}" for number in count(1))
    return next(each for each in names if typed.key(each) not in keys)


def notice(fight: Fight, party: list[Character]) -> Post | None:
    """Tell the owners of the characters whom the GM has brought along."""
    if fight.draft or not party:
        return None
    names = listed(f"{bold(each.name)} ({mention(each.row.owner_id)})" for each in party)
    leaving = "" if fight.state.begun else " Until Begin, /fight leave takes yours out."
    pings = sorted({each.row.owner_id for each in party})
    return Post(story=[f"The GM brings {names} along.{leaving}"], pings=pings)


def depart(fight: Fight, fighter: Fighter) -> None:
    """Take a character off the board at its owner's wish."""
    setup = fight.state.setup
    setup.leaving = [each for each in setup.leaving if each != fighter.id]
    fight.play.emit(f"{bold(fighter.name)} leaves the fight.")
    fight.ruleset.remove(fight.play, fighter)


# A follow-on fight


def return_to(fight: Fight) -> None:
    """Take an ended fight's people back into it, with the wounds that it left them and whatever has changed since."""
    call = fight.call
    copies.remove_the_deleted(call, fight.play)
    returning = [*copies.in_play(call, fight.play)]
    for placed, subject in returning:
        require_free(call, subject.row)
        subject.remember()
        if subject.row.aftermath:
            subject.take_back_time()
        else:
            upgrading.take_back_time(fight, Copy(placed, subject))
        if isinstance(placed.piece, Fighter):
            placed.piece.wounded = False
    copies.update(fight.play, returning)
    for copy in returning:
        tie_to_fight(fight, copy.subject)
    reserves.end_conditions(fight.play)


# A draft


def move(draft: Fight, fighter: Fighter, options: typed.Options) -> None:
    """Have a character who is listed in a draft join it anew, in another place."""
    draft.ruleset.remove(draft.play, fighter)
    again = copies.bare_copy(fighter)
    draft.ruleset.join(draft.play, again, **options)
    again.statuses = fighter.statuses
