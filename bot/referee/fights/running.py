"""Beginning, ending and showing a fight, and who is on autopilot in it."""

from bot.engine import typed
from bot.engine.lines import OPEN, Veil
from bot.engine.markup import bold, listed
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter, Outcome
from bot.referee.access import Who, is_gm
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.people.directory import Directory, on_the_board
from bot.referee.people.groups import Picker, members
from bot.referee.play import entering
from bot.referee.play.advance import play_on
from bot.referee.play.posting import show
from bot.referee.play.releasing import abandon
from bot.referee.records.fight import DamagedFight, Fight
from bot.referee.views.board import board
from bot.store import fights


def begin(fight: Fight) -> None:
    if fight.draft:
        raise Refusal("This fight is still a draft. Post it with /fight reveal, and then begin.")
    fight.row.opening = fight.row.snapshot
    fight.play.begin()
    play_on(fight, "Begin")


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
        say = call.tell if row.draft else call.announce
        say("The GM clears this fight, whose record was damaged. Its characters are as they were on joining.")
        return Reply()
    fight.play.end(Outcome(summary="The GM ends it here."))
    fight.state.setup.paused = False
    play_on(fight, "/fight end")
    return Reply([] if fight.draft else ["The fight is over. /gm undo takes that back."])


@button("end", NUMBER, Who.GM, shown_as="End")
def end_pressed(call: Call, fight_id: str) -> Reply:
    Fight.of_button(call, fight_id)
    return end(call)


def take_up(fight: Fight, sequel: str) -> None:
    """Play on from an ending that allows it, as a chase or a fight on foot."""
    entering.return_to(fight)
    fight.play.emit("The fight is taken up again.")
    fight.play.take_up(sequel)
    play_on(fight, "taking the fight up again")


def lock(call: Call) -> Reply:
    fight = Fight.running(call)
    fight.state.setup.locked = locked = not fight.state.setup.locked
    fight.play.emit("🔒 The GM locks the fight: no one else may join." if locked else "The GM unlocks the fight.")
    play_on(fight, "/fight lock")
    return Reply()


def status(call: Call) -> Reply:
    fight = Fight.running(call)
    if any(prompt.key not in fight.tickets for prompt in fight.prompts):  # a new release asks what the last did not
        fight.save()
    show(fight, [], [], anew=True)
    if fight.draft:
        return Reply()
    if Veil(fight.state).is_hiding and is_gm(call):
        return Reply(["The hidden figures, for your eyes only:"], board=board(fight, OPEN))
    return Reply(["The board is posted again, below."])


def autopilot(call: Call, who: str, *, on: bool) -> Reply:
    fight = Fight.running(call)
    state = fight.state
    if typed.key(who) == "all" and all(typed.key(piece.name) != "all" for piece in state.pieces()):
        fight.rights.require_gm("set autopilot for all the NPCs")
        name = "all NPCs"
        fighters = [fighter for fighter in state.fighters.values() if not fighter.character]
        state.setup.autopilot = on
    else:
        named = Picker(Directory(call, fight), on_the_board, people=True).pick(who)
        name = groups.names(named)
        fighters = [fighter for each in named for fighter in members(fight, each.piece)]
    set_autopilot(fight, name, fighters, on=on)
    return Reply()


def set_autopilot(fight: Fight, name: str, fighters: list[Fighter], *, on: bool) -> None:
    state = fight.state
    for fighter in fighters:
        fight.rights.require_control(fighter)
        comes_back = not on and (fighter.autopilot or fighter.away) and not fighter.fallen(state.rules)
        if comes_back and state.begun and not state.agenda:
            state.pressed = True  # someone is here to play the next round
        fighter.autopilot = on
        fighter.away = False
    fight.play.emit(f"Autopilot is {'on' if on else 'off'} for {bold(name)}.")
    play_on(fight, f"/fight autopilot for {name}")


def absent(fight: Fight) -> list[Fighter]:
    """The caller's fighters that autopilot took over at a deadline."""
    return [fighter for fighter in fight.state.fighters.values() if fighter.away and fight.rights.is_theirs(fighter)]


def wake(fight: Fight) -> None:
    for fighter in absent(fight):
        fighter.away = False


@button("back", NUMBER, Who.OWNER_OR_GM, shown_as="I'm back")
def back(call: Call, fight_id: str) -> Reply:
    return come_back(Fight.of_button(call, fight_id))


def come_back(fight: Fight) -> Reply:
    if not (names := [fighter.name if fighter.character else "the GM" for fighter in absent(fight)]):
        raise Refusal("No deadline has put you on autopilot. To come off it otherwise, use /fight autopilot.")
    wake(fight)
    fight.state.pressed = True
    fight.play.emit(f"Back from autopilot: {listed(dict.fromkeys(names))}.")
    play_on(fight, "coming back from autopilot")
    return Reply(["Autopilot had answered for you. You will be asked again from now on."])
