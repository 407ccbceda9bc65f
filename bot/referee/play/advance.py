"""What follows any change to a fight: play on, hand wounds back, save, log, and owe the channel its message."""

from bot.engine.lines import OPEN, Veil
from bot.engine.markup import bold, channel_link, small
from bot.engine.prompts import Prompt
from bot.engine.state import Reserve
from bot.referee.access import is_gm
from bot.referee.messages import Post
from bot.referee.play import releasing
from bot.referee.play.begin_button import offer_begin
from bot.referee.play.posting import show
from bot.referee.records import entries, journal
from bot.referee.records.fight import Fight
from bot.referee.views import recap


def play_on(
    fight: Fight,
    label: entries.Label,
    kind: entries.Kind = "command",
    *,
    secret_round: int = 0,
    reminding: bool = False,
    notice: Post | None = None,
) -> entries.Entry:
    """Carry a change through, as one step that can be undone. Returns its entry in the log.

    `reminding` pings all who are being asked. A `notice` adds lines and pings to the message, and stays out of the log.
    """
    is_new = not fight.row.snapshot
    run_the_rules(fight, kind)
    released = releasing.hand_back(fight)
    tell_of_held_up_reserves(fight)
    entry = tell_the_story(fight, label, kind)
    fresh = save(fight, entry, label, secret_round)

    if fight.state.outcome and not fight.draft:
        recap.show(fight, entry.public, released)
    elif entry.lines or fresh or kind == "press" or fight.draft:  # what players are not to know of leaves no trace
        show(fight, entry.public, fight.prompts if reminding else fresh, anew=is_new, notice=notice)
    if is_gm(fight.call) and (secrets := withheld(fight, entry, fresh)):
        fight.call.tell("For your eyes only:", *secrets)
    if kind == "override":
        offer_begin(fight)
    return entry


def run_the_rules(fight: Fight, kind: entries.Kind) -> None:
    """Play until someone must be asked."""
    state = fight.state
    setup = fight.state.setup
    setup.rulings = fight.call.table.rulings
    state.forget_the_departed()
    if state.begun and not state.outcome:
        if kind != "press":
            fight.ruleset.settle(fight.play)
        if not setup.paused:
            fight.play.run()
    if state.outcome:
        state.answers = {}  # never revealed, and they may hold a player's words
    if setup.yet_to_act:
        acted = {fighter.character for fighter, _ in fight.play.choices}
        setup.yet_to_act = [each for each in setup.yet_to_act if each not in acted]


def tell_of_held_up_reserves(fight: Fight) -> None:
    """Tell the GM in private of each reserve who could not arrive.

    If someone else's press found it out, that is by DM. A DM may not get through, so their next press says it too.
    """
    call = fight.call
    unknown = [reserve for reserve in fight.state.reserves if reserve.held_up and not reserve.gm_knows]
    if not unknown:
        return
    if is_gm(call):
        call.tell(*map(why_held_up, unknown))
        for reserve in unknown:
            reserve.gm_knows = True
    elif (unsent := [reserve for reserve in unknown if not reserve.dm_sent]) and (gm := gm_of(fight)):
        story = [*map(why_held_up, unsent), small(f"In the fight in {channel_link(fight.row.channel_id)}.")]
        call.send(fight.row.guild_id, None, Post(story=story, plain=True), dm=gm)  # with no channel to fall back on
        for reserve in unsent:
            reserve.dm_sent = True


def why_held_up(reserve: Reserve) -> str:
    return f"{bold(reserve.name)} cannot arrive, and stays in reserve. {reserve.held_up}"


def gm_of(fight: Fight) -> int | None:
    """Whoever started the fight, if they are still one of the table's GMs, or else another of those."""
    gms = fight.call.table.gms
    return fight.row.gm_id if fight.row.gm_id in gms else next(iter(gms), None)


def tell_the_story(fight: Fight, label: entries.Label, kind: entries.Kind) -> entries.Entry:
    lines = fight.play.lines()
    if fight.state.outcome:
        lines.append(recap.headline(fight.state.outcome))
    return entries.entry(kind, label, lines, OPEN if fight.draft else Veil(fight.state), fight.play)


def save(fight: Fight, entry: entries.Entry, label: entries.Label, secret_round: int) -> list[Prompt]:
    """Store the fight, its log's entry and the step for undo. Returns the prompts that have just opened."""
    call = fight.call
    state = fight.state
    before = fight.row.snapshot
    number = journal.next_number(fight.row) if entry.lines or entry.choices else None
    fight.row.active_at = call.now
    fresh = fight.save()
    if number:
        entry.take_readings(fight.board, state)
        journal.write(call, fight.row.guild_id, fight.id, number, entry)
    if before:
        used = {slot: plan for slot, plan in fight.plans.items() if slot not in state.plans}
        journal.step(call, label, number, before, secret_round, ends=bool(state.outcome), plans=used)
    return fresh


def withheld(fight: Fight, entry: entries.Entry, fresh: list[Prompt]) -> list[str]:
    """What a hidden fight kept from the channel: the NPCs' dice, and what the one whose turn it is has to spend."""
    veil = Veil(fight.state)
    public = set(entry.public)
    veiled = [prompt for prompt in fresh if veil.say(prompt.question) != OPEN.say(prompt.question)]
    lines = [line for line in entry.lines if line not in public]
    return [*lines, *(f"{bold(prompt.name)} · {OPEN.say(prompt.question)}" for prompt in veiled)]
