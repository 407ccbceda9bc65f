"""Keeping a fight's set-up as a scenario for the server."""

from bot.engine import limits, typed
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.referee.access import is_gm_of
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.records.fight import Fight, row_here
from bot.rules import scenarios
from bot.store import fights, formats
from bot.store.fights import ScenarioRow


def save(call: Call, name: str, *, delete: bool = False) -> Reply:
    name, saved = typed.name(name), fights.scenarios(call.db, call.caller.guild)
    old = next((row for row in saved if typed.key(row.name) == typed.key(name)), None)
    if old and not is_gm_of(call, old.table_id):
        raise Refusal(f"Another table's GM saved {old.name}, and only they can replace or delete it. Use another name.")
    if old:
        fights.delete_scenario(call.db, old)
    if delete:
        if not old:
            raise Refusal(f"No saved scenario is called {typed.quoted(name)}. Type its whole name.")
        return Reply([f"Deleted the scenario {old.name}."])
    if not old and len(saved) >= limits.SCENARIOS:
        raise Refusal(
            f"This server has {limits.SCENARIOS} saved scenarios, the limit. Drop one with /fight save delete."
        )
    if not (row := row_here(call)):
        raise Refusal("There is no fight here to save. Start one and set its scene first.")
    fight = Fight(call, row)
    ruleset = fight.ruleset
    if any(typed.key(title) == typed.key(name) for title in scenarios(ruleset.name)):
        raise Refusal(f"{name} is the name of a scenario that comes with the bot. Use another name.")
    state = formats.unpack(ruleset.state, row.opening) if fight.state.begun and row.opening else fight.state
    play = Play(ruleset, state, call.dice)
    for fighter in [fighter for fighter in state.fighters.values() if fighter.character]:
        ruleset.remove(play, fighter)
    state.setup.locked, state.outcome = False, None
    ScenarioRow(
        guild_id=row.guild_id, name=name, ruleset=ruleset.name, snapshot=formats.pack(state), table_id=row.table_id
    ).put(call.db)
    return Reply([f"{'Replaced' if old else 'Saved'} {name}. Play it with /{ruleset.name} start scenario:{name}"])
