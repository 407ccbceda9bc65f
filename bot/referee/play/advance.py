"""What follows any change to a fight: play on, hand wounds back, save, log, and owe the channel its message."""

from bot.engine.lines import OPEN, Veil
from bot.engine.markup import bold
from bot.engine.prompts import Prompt
from bot.referee.access import is_gm
from bot.referee.messages import Post
from bot.referee.play import releasing
from bot.referee.play.begin import offer_begin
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
    """Tell the GM once, in private, of each reserve who could not arrive. It may wait for their next press."""
    for reserve in fight.state.reserves:
        if reserve.held_up and not reserve.gm_knows and is_gm(fight.call):
            reserve.gm_knows = True
            fight.call.tell(f"{bold(reserve.name)} cannot arrive, and stays in reserve. {reserve.held_up}")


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
