"""Starting a fight and setting its scene."""

from collections.abc import Callable
from typing import Any

from bot.engine import typed
from bot.engine.markup import heading
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.scenario import Scenario
from bot.engine.state import State
from bot.referee.access import is_gm, require_gm
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.play.advance import play_on
from bot.referee.records import episodes
from bot.referee.records.fight import Fight
from bot.referee.views.board import sheets
from bot.rules import scenarios
from bot.store import fights, formats, steps
from bot.store.fights import FightRow, ScenarioRow

Action = Callable[[Play[Any]], None]


def available(call: Call, ruleset: AnyRuleset) -> dict[str, Scenario | ScenarioRow]:
    saved = {row.name: row for row in fights.scenarios(call.db, call.caller.guild) if row.ruleset == ruleset.name}
    return {**scenarios(ruleset.name), **saved}


def staged(call: Call, ruleset: AnyRuleset, name: str | None) -> State[Any]:
    rules = call.table.house_rules(ruleset)
    state: State[Any] = ruleset.state(rules=rules)
    options = available(call, ruleset) if name else {}
    options |= {
        title[4:]: each for title, each in options.items() if title.startswith("The ") and title[4:] not in options
    }
    scenario = typed.pick(name, options, f"{ruleset.name} scenario") if name else None
    if isinstance(scenario, Scenario):
        scenario.stage(Play(ruleset, state, call.dice))
    elif scenario:
        state = formats.unpack(ruleset.state, scenario.snapshot)
        state.rules, state.setup.title = rules, scenario.name
    return state


def start(
    call: Call,
    ruleset: AnyRuleset,
    title: str | None,
    scenario: str | None,
    autopilot: bool | None,
    hidden: bool | None,
    extra: Action | None = None,
    draft: bool | None = None,
) -> Reply:
    caller, last = call.caller, fights.in_channel(call.db, call.caller.channel)
    if last and call.table.gms:  # a thread where the table has played is not free to claim
        require_gm(call, "start a fight here", "Start yours in a new thread or another channel.")
    if last and last.running and last.draft:
        raise Refusal("A draft is waiting here. Post it with /fight reveal, or put it away with /fight end.")
    if last and last.running:
        raise Refusal("A fight is already running here. End it with /fight end, or start yours in a thread.")
    if claiming := not is_gm(call):
        call.table = call.table_of(caller.guild, caller.channel)
        call.table.row.parent_id = caller.parent or None
        call.table.set_gms([caller.user])
    if last:
        episodes.shelve(call, last)
    steps.trim(call.db, caller.channel, 0)

    state = staged(call, ruleset, scenario)
    setup = state.setup
    setup.title = typed.prose(title, "title") if title else setup.title or ruleset.title
    setup.autopilot = setup.autopilot if autopilot is None else autopilot
    setup.hidden = setup.hidden if hidden is None else hidden
    setup.draft = bool(draft)
    row = FightRow(
        id=fights.fresh_id(call.db),
        guild_id=caller.guild,
        channel_id=caller.channel,
        table_id=call.table.id,
        gm_id=caller.user,
        ruleset=ruleset.name,
    )
    row.put(call.db)
    fight = Fight(call, row, state)
    if not draft:
        episodes.record(fight)
    fight.play.emit(f"{heading(setup.title)}\n{setup.story}")
    if extra:
        extra(fight.play)
    play_on(fight, "the start")
    lines = ["You are the GM of this table."] if claiming else []
    if not scenario:
        lines.append(f"Set the scene with the /{ruleset.name} commands; /help shows how.")
    elif not draft:
        lines.append(f"{setup.title} is ready. Press Begin once the players have joined.")
    return Reply(lines)


def arrange(call: Call, ruleset: AnyRuleset, action: Callable[..., None], /, *args: object, **options: object) -> Reply:
    """Runs one of a ruleset's own commands on the fight here."""
    fight = Fight.running(call, ruleset)
    known = {piece.id for piece in fight.state.pieces()}
    action(fight.play, *args, **options)
    added = sheets_of_new(fight, known) if is_gm(call) else []
    play_on(fight, f"/{call.command}")
    return Reply(added)


def sheets_of_new(fight: Fight, known: set[int]) -> list[str]:
    """So that the GM can see how their options were read."""
    bearers = (fight.state.bearer(each) for each in fight.state.fighters.values() if each.id not in known)
    return sheets(fight, {each.id: each for each in bearers}.values())
