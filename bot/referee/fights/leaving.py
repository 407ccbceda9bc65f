"""Characters leaving a fight."""

from bot.engine.markup import bold
from bot.engine.refusal import Refusal
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people.directory import Directory, Named, on_the_board
from bot.referee.play.advance import play_on
from bot.referee.play.entering import depart
from bot.referee.records.fight import Fight

QUIET_HOURS = 48


def require_a_player_here(named: Named) -> None:
    on_the_board(named)
    if not named.is_player:
        raise Refusal(f"{named.name} is not a player's character. The GM takes NPCs out with /gm remove.")


def leave(call: Call, name: str | None) -> Reply:
    fight = Fight.running(call)
    mine = [fighter for fighter in fight.party.values() if fight.rights.owns(fighter)]
    if not (name or mine or is_gm(call)):
        raise Refusal(
            "You have no character in this fight, so there is no one to take out. /fight status shows who is."
        )
    if not name and len(mine) != 1:
        raise Refusal(f"You have {len(mine) or 'no'} characters in this fight. Name the one who is leaving.")
    fighter = fight.party[Directory(call, fight).find(name, require_a_player_here).character] if name else mine[0]
    fight.rights.require_control(fighter)
    state = fight.state
    quiet_since = fight.row.active_at
    if not state.begun or is_gm(call) or call.now - quiet_since >= QUIET_HOURS * 3_600_000:
        depart(fight, fighter)
        play_on(fight, f"{fighter.name} leaving")
        return Reply()
    wait = f"If nothing happens here for {QUIET_HOURS} hours, /fight leave will need no yes."
    if fighter.id in state.setup.leaving:
        raise Refusal(f"The GM has been asked already. {wait}")
    state.setup.leaving.append(fighter.id)
    fight.play.emit(f"{bold(fighter.name)} asks to leave the fight.")
    play_on(fight, f"{fighter.name} asking to leave")
    fight.row.active_at = quiet_since  # asking must not restart the wait
    fight.save_tickets()
    return Reply([f"I have asked the GM. {wait}"])
