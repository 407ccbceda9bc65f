"""Forgetting a user or a server when asked, or long after the bot has left it."""

from contextlib import suppress

from bot.engine.refusal import Refusal
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import CANCEL, NUMBER, button
from bot.referee.messages import Control, Panel, Reply
from bot.referee.play.advance import play_on
from bot.referee.play.entering import depart
from bot.referee.records.fight import Fight
from bot.store import characters, erasing, fights, steps, tables
from bot.store.fights import FightRow
from bot.store.formats import Damaged
from bot.store.rows import savepoint

PATIENCE = 15 * 60 * 1000


def ask(call: Call, kind: str, label: str, warning: str) -> Reply:
    confirm = Control(id=controls.make(kind, call.now), label=label, style="danger")
    return Reply([f"{warning} It cannot be undone."], [Panel(buttons=[confirm, CANCEL])])


def ask_me(call: Call) -> Reply:
    warning = "This erases your characters, preferences and GM seats in every server, and your id from every log."
    return ask(call, "forget-me", "Yes, forget me", warning)


def ask_server(call: Call) -> Reply:
    warning = "This erases all of this server's fights, logs, characters, tables, casts, scenarios and preferences."
    return ask(call, "forget-server", "Yes, forget this server", warning)


def require_recent(call: Call, asked_at: int) -> None:
    if not 0 <= call.now - asked_at <= PATIENCE:
        raise Refusal("That question is too old to answer, and nothing was erased. Use the command again.")


@button("forget-me", NUMBER, Who.ANYWHERE, shown_as="Yes, forget me")
def forget_me(call: Call, asked_at: str) -> Reply:
    require_recent(call, int(asked_at))
    user = call.caller.user
    guilds = erasing.servers_of(call.db, user) | {call.caller.guild}
    for guild in guilds:
        steps.forget_characters_of(call.db, guild, user)
    erasing.user(call.db, user, guilds)
    clear_a_fight(call)  # the sweep sees to any others
    return Reply(["Done. Your characters, your preferences and your id are erased."], erased=True)


def clear_a_fight(call: Call) -> bool:
    """Takes forgotten users' characters out of one fight, and says if there was one."""
    if (fight := erasing.strays(call.db)) is None:
        return False
    if row := fights.get(call.db, fight):
        with suppress(Damaged, Refusal), savepoint(call.db):  # no damaged record may stand in the way
            withdraw(call, row)
        steps.trim(call.db, row.channel_id, 0)  # undo would bring their characters back
    erasing.drop_strays(call.db, fight)
    return True


def withdraw(call: Call, row: FightRow) -> None:
    there = call.at(row)
    fight = Fight(there, row)
    for fighter in fight.party.values():
        if fight.rights.owner(fighter) == erasing.NOBODY:
            depart(fight, fighter)
            characters.delete(call.db, fighter.character)
    play_on(fight, "a player leaving")
    call.lanes |= there.lanes


@button("forget-server", NUMBER, Who.MANAGER, shown_as="Yes, forget this server")
def forget_server(call: Call, asked_at: str) -> Reply:
    require_recent(call, int(asked_at))
    erasing.server(call.db, call.caller.guild)
    return Reply(["Done. I hold nothing about this server now."], erased=True)


def forget_removed(call: Call, after: int) -> bool:
    """Erases one server that the bot was removed from that long ago, and says if there was one."""
    if guild := tables.removed_before(call.db, call.now - after):
        erasing.server(call.db, guild)
    return guild is not None


def sweep(call: Call) -> bool:
    return clear_a_fight(call) or erasing.sweep(call.db)
