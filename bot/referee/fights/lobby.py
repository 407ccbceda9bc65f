"""Starting a fight and setting its scene."""

from collections.abc import Callable
from typing import Any

from bot.engine import typed
from bot.engine.markup import heading
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import State
from bot.referee.access import Who, is_gm, require_gm
from bot.referee.call import Call
from bot.referee.controls import button
from bot.referee.messages import Reply
from bot.referee.play.advance import play_on
from bot.referee.play.begin_button import offer_begin
from bot.referee.records import episodes
from bot.referee.records.fight import Fight
from bot.referee.records.rulesets import ruleset_named
from bot.referee.scenarios import library, recurring
from bot.referee.views.board import sheets
from bot.store import fights, steps
from bot.store.fights import FightRow

Action = Callable[[Play[Any]], None]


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
    """Open a lobby in this channel. `extra` applies any options that only this ruleset's `start` has."""
    last = fights.in_channel(call.db, call.caller.channel)
    if last:
        require_channel_free(call, last)
    is_claiming = not is_gm(call)
    if is_claiming:
        claim_table(call)
    if last:
        episodes.shelve(call, last)
    steps.trim(call.db, call.caller.channel, 0)

    state = library.staged(call, ruleset, scenario)
    setup = state.setup
    setup.title = typed.prose(title, "title") if title else setup.title or ruleset.title
    if autopilot is not None:
        setup.autopilot = autopilot
    if hidden is not None:
        setup.hidden = hidden
    setup.draft = bool(draft)

    fight = open_fight(call, ruleset, state)
    recurring.bring_from_cast(fight)
    fight.play.emit(f"{heading(setup.title)}\n{setup.story}")
    if extra:
        extra(fight.play)
    play_on(fight, "the start")

    lines = ["You are the GM of this table."] if is_claiming else []
    if not scenario:
        lines.append(f"Set the scene with Add, or with the /{ruleset.name} commands; /help shows how.")
    elif not draft:
        lines.append(f"{setup.title} is ready. Press Begin once the players have joined.")
    return Reply(lines)


def require_channel_free(call: Call, last: FightRow) -> None:
    if call.table.gms:  # a thread where the table has played is not free to claim
        require_gm(call, "start a fight here", "Start yours in a new thread or another channel.")
    if last.running and last.draft:
        raise Refusal("A draft is waiting here. Post it with /fight reveal, or put it away with /fight end.")
    if last.running:
        raise Refusal("A fight is already running here. End it with /fight end, or start yours in a thread.")


def claim_table(call: Call) -> None:
    """Make this channel a table of its own, with the caller as its GM."""
    caller = call.caller
    call.table = call.table_of(caller.guild, caller.channel)
    call.table.row.parent_id = caller.parent or None
    call.table.set_gms([caller.user])


def open_fight(call: Call, ruleset: AnyRuleset, state: State[Any]) -> Fight:
    row = FightRow(
        id=fights.fresh_id(call.db),
        guild_id=call.caller.guild,
        channel_id=call.caller.channel,
        table_id=call.table.id,
        gm_id=call.caller.user,
        ruleset=ruleset.name,
    )
    row.put(call.db)
    fight = Fight(call, row, state)
    if not fight.draft:
        episodes.record(fight)
    return fight


@button("scenario", "(start|draft):(.+)", Who.GM, shown_as="Start and Start as draft")
def start_imported(call: Call, how: str, name: str) -> Reply:
    row = library.own_called(call, name)
    if not row:
        raise Refusal(f"The scenario {name} is no longer saved here. Import its file again.")
    return start(call, ruleset_named(call.db, row.ruleset), None, row.name, None, None, draft=how == "draft")


def arrange(call: Call, ruleset: AnyRuleset, action: Callable[..., None], /, *args: object, **options: object) -> Reply:
    """Run one of a ruleset's own commands on the fight here."""
    fight = Fight.running(call, ruleset)
    known = {piece.id for piece in fight.state.pieces()}
    action(fight.play, *args, **options)
    added = sheets_of_new(fight, known) if is_gm(call) else []
    play_on(fight, f"/{call.command}")
    offer_begin(fight)
    return Reply(added)


def sheets_of_new(fight: Fight, known: set[int]) -> list[str]:
    """The sheets of those who have just come, so that the GM can see how their options were read."""
    bearers = (fight.state.bearer(each) for each in fight.state.fighters.values() if each.id not in known)
    return sheets(fight, {each.id: each for each in bearers}.values())
