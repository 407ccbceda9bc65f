"""Beginning, ending and showing a fight, and who is on autopilot in it."""

from bot.engine import typed
from bot.engine.lines import OPEN, Veil
from bot.engine.markup import bold, listed
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter, Outcome, Piece
from bot.referee import view
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.character import Character
from bot.referee.commit import abandon, commit
from bot.referee.fight import DamagedFight, Fight
from bot.referee.lookup import require_free
from bot.referee.messages import Panel, Reply
from bot.store import characters, fights


def begin(fight: Fight) -> None:
    fight.row.opening = fight.row.snapshot
    fight.play.begin()
    commit(fight, "Begin")


def begin_here(call: Call) -> Reply:
    begin(Fight.running(call))
    return Reply()


def end(call: Call) -> Reply:
    try:
        fight = Fight.running(call)
    except DamagedFight:
        row = fights.in_channel(call.db, call.caller.channel)
        assert row
        abandon(call, row)
        call.announce("The GM clears this fight, whose record was damaged. Its characters are as they were on joining.")
        return Reply()
    fight.state.outcome, fight.state.setup.paused = Outcome(summary="The GM ends it here."), False
    commit(fight, "/fight end")
    return Reply(["✓ /gm undo takes that back."])


def take_up(fight: Fight) -> None:
    """Plays on from an ending that allows it, with the characters as they now are."""
    call, state = fight.call, fight.state
    for fighter in fight.party.values():
        if not (row := characters.get(call.db, fighter.character)):
            fight.ruleset.remove(fight.play, fighter)
            continue
        require_free(call, row)
        character = Character(call, row)
        fighter.sheet, fighter.condition, fighter.wounded = character.fighter.sheet, character.fighter.condition, False
        character.enlist(fight.id)
        fight.rights.owners[row.id] = row.owner_id
    state.outcome, state.agenda, state.pressed = None, [], True
    fight.play.emit("The fight is taken up again.")
    commit(fight, "taking the fight up again")


def lock(call: Call) -> Reply:
    fight = Fight.running(call)
    fight.state.setup.locked = locked = not fight.state.setup.locked
    fight.play.emit("🔒 The GM locks the fight: no one else may join." if locked else "The GM unlocks the fight.")
    commit(fight, "/fight lock")
    return Reply()


def status(call: Call) -> Reply:
    fight = Fight.running(call)
    if any(prompt.key not in fight.tickets for prompt in fight.prompts):  # a new release asks what the last did not
        fight.save()
    shown, state = view.post(fight, [], []), fight.state
    if state.begun and not state.setup.locked:
        join = Panel(buttons=[view.join_button(fight)])
        shown.panels.append(join)
        shown.crowded += [join] * bool(shown.crowded)
    call.post(shown)
    if Veil(state).over and is_gm(call):
        return Reply(["The hidden figures, for your eyes only:"], board=view.board(fight, OPEN))
    return Reply()


def autopilot(call: Call, who: str, *, on: bool) -> Reply:
    fight = Fight.running(call)
    state = fight.state
    if typed.key(who) == "all" and all(typed.key(piece.name) != "all" for piece in state.pieces()):
        fight.rights.require_gm("set autopilot for all the NPCs")
        name, fighters = "all NPCs", [fighter for fighter in state.fighters.values() if not fighter.character]
        state.setup.autopilot = on
    else:
        piece = state.find(who)
        name, fighters = piece.name, members(fight, piece)
    for fighter in fighters:
        fight.rights.require_control(fighter)
        if not on and (fighter.autopilot or fighter.away) and not fighter.fallen(state.rules):
            state.pressed |= state.begun and not state.agenda  # someone is here to play the next round
        fighter.autopilot, fighter.away = on, False
    fight.play.emit(f"Autopilot is {'on' if on else 'off'} for {bold(name)}.")
    commit(fight, f"/fight autopilot for {name}")
    return Reply()


def members(fight: Fight, piece: Piece) -> list[Fighter]:
    if not (found := fight.state.members(piece)):
        raise Refusal(f"There is no one in {piece.name}. Name a person.")
    return found


def absent(fight: Fight) -> list[Fighter]:
    """The caller's fighters that autopilot took over at a deadline."""
    return [fighter for fighter in fight.state.fighters.values() if fighter.away and fight.rights.is_theirs(fighter)]


def wake(fight: Fight) -> None:
    for fighter in absent(fight):
        fighter.away = False


def come_back(fight: Fight) -> Reply:
    if not (names := [fighter.name if fighter.character else "the GM" for fighter in absent(fight)]):
        raise Refusal("No deadline has put you on autopilot. To come off it otherwise, use /fight autopilot.")
    wake(fight)
    fight.state.pressed = True
    fight.play.emit(f"Back from autopilot: {listed(dict.fromkeys(names))}.")
    commit(fight, "coming back from autopilot")
    return Reply(["✓ Autopilot had answered for you. You will be asked again from now on."])
