"""After any change to a fight: play on, hand wounds back, save, log, and owe the channel its message."""

from bot.engine.lines import OPEN, Veil
from bot.engine.markup import bold
from bot.engine.prompts import Prompt
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.messages import Post
from bot.referee.play.posting import show
from bot.referee.records import cast, entries, episodes, journal
from bot.referee.records.character import Character, readable
from bot.referee.records.fight import DamagedFight, Fight
from bot.referee.records.rulesets import Uninstalled
from bot.referee.views import recap
from bot.store import characters, steps, tables
from bot.store.fights import FightRow


def play_on(
    fight: Fight,
    label: entries.Label,
    kind: entries.Kind = "command",
    *,
    secret_round: int = 0,
    reminding: bool = False,
    notice: Post | None = None,
) -> entries.Entry:
    """A `notice` adds lines and pings to the message, and stays out of the log."""
    call, state, before = fight.call, fight.state, fight.row.snapshot
    state.setup.rulings = call.table.rulings
    state.rulings = [each for each in state.rulings if each in state.fighters]
    if state.begun and not state.outcome:
        if kind != "press":
            fight.ruleset.settle(fight.play)
        if not state.setup.paused:
            fight.play.run()
    released = release(fight)
    cast.follow(fight)

    lines = fight.play.lines() + ([recap.headline(state.outcome)] if state.outcome else [])
    entry = entries.entry(kind, label, lines, OPEN if fight.draft else Veil(state), fight.play)
    number = journal.next_number(fight.row) if lines or entry.choices else None
    fight.row.active_at = call.now
    fresh = fight.save()
    if number:
        entry.take_readings(fight.board, state)
        journal.write(call, fight.row.guild_id, fight.id, number, entry)
    if before:
        used = {slot: plan for slot, plan in fight.plans.items() if slot not in state.plans}
        journal.step(call, label, number, before, secret_round, ends=bool(state.outcome), plans=used)

    if state.outcome and not fight.draft:
        call.post(recap.post(fight, entry.public, released))
    elif lines or fresh or kind == "press" or fight.draft:  # what players are not to know of leaves no trace
        show(fight, entry.public, fight.prompts if reminding else fresh, anew=not before, notice=notice)
    if is_gm(call) and (secrets := withheld(fight, entry, fresh)):
        call.tell("For your eyes only:", *secrets)
    return entry


def withheld(fight: Fight, entry: entries.Entry, fresh: list[Prompt]) -> list[str]:
    """What a hidden fight kept from the channel: the NPCs' dice, and what the one whose turn it is has to spend."""
    veil, public = Veil(fight.state), set(entry.public)
    veiled = [prompt for prompt in fresh if veil.say(prompt.question) != OPEN.say(prompt.question)]
    lines = [line for line in entry.lines if line not in public]
    return [*lines, *(f"{bold(prompt.name)} · {OPEN.say(prompt.question)}" for prompt in veiled)]


def release(fight: Fight) -> list[Character]:
    present = fight.players()
    staying = {} if fight.state.outcome else present
    if not (gone := fight.rights.owners.keys() - staying.keys()):
        return []
    released = [*readable(fight.call, (row for row in characters.in_fight(fight.call.db, fight.id) if row.id in gone))]
    for character in released:
        character.release((fight.party | present).get(character.row.id))
    return released


def abandon(call: Call, row: FightRow) -> None:
    """For a fight that cannot be played on. Its characters keep their wounds, if those can still be read."""
    try:
        party = Fight(call, row).party
    except Uninstalled:
        return
    except DamagedFight:
        party = {}
    for character in readable(call, characters.in_fight(call.db, row.id)):
        character.release(party.get(character.row.id))
    cast.let_go(call, row)
    episodes.discard(call, row)
    steps.trim(call.db, row.channel_id, 0)
    tables.enter_dice(call.db, row.guild_id, row.channel_id, [])
