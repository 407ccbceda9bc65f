"""A table's GMs, and the server's GM role."""

from bot.engine import limits
from bot.engine.markup import bold, channel_link, listed, mention, role_mention, small
from bot.engine.refusal import Refusal
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.tables.rules import HOUSE_RULES, shown
from bot.store import tables


def appoint(call: Call, user: int, *, remove: bool, is_bot: bool) -> Reply:
    """Make a user a GM of this table, or with `remove` take that away."""
    if remove:
        return dismiss(call, user)
    table = call.table
    caller = call.caller
    if is_bot:
        raise Refusal("A bot cannot be a GM. Name a person.")
    if user in table.gms:
        raise Refusal(f"{mention(user)} is already a GM here. To take that away, add remove:True.")
    if len(table.gms) >= limits.LIST:
        raise Refusal(f"A table has at most {limits.LIST} GMs. Remove one first.")
    claiming = [] if is_gm(call) or caller.manages_server else [caller.user]
    table.set_gms([*dict.fromkeys([*table.gms, *claiming, user])])
    call.announce(f"{mention(caller.user)} appoints a GM. This table is run by {listed(map(mention, table.gms))}.")
    return Reply()


def dismiss(call: Call, user: int) -> Reply:
    table = call.table
    if user not in table.gms:
        raise Refusal(f"{mention(user)} is not a GM here. /table show lists those who are.")
    table.set_gms([gm for gm in table.gms if gm != user])
    call.announce(f"{mention(call.caller.user)} removes {mention(user)} as a GM of this table.")
    return Reply()


def show(call: Call) -> Reply:
    """The table's GMs, its clock, any permission that the bot lacks, and its house rules."""
    table = call.table
    role = tables.gm_role(call.db, call.caller.guild)
    gms = listed(map(mention, table.gms)) or "none yet. Starting a fight, or /table gm, claims it"
    lines = [f"{bold('Table')} {channel_link(table.id)}", f"GMs: {gms}.", table.describe_clock()]
    if lacking := call.caller.lacking:
        fix = "A server manager can allow that in this channel's permissions, or on my role."
        lines.append(f"⚠️ Here I lack {listed(map(bold, lacking))}. {fix}")
    if role:
        lines.append(f"Only {role_mention(role)} can claim a table in this server.")
    for name, (ruleset, rule, field) in HOUSE_RULES.items():
        lines += [f"{name}: {bold(shown(getattr(table.house_rules(ruleset), rule)))}", small(field.description or "")]
    return Reply(lines)


def set_gm_role(call: Call, role: int | None) -> Reply:
    role = None if role == call.caller.guild else role  # that is @everyone
    tables.set_gm_role(call.db, call.caller.guild, role)
    who = f"Only {role_mention(role)}" if role else "Anyone"
    call.announce(f"{who} can now claim a table in this server. Present GMs keep theirs.")
    return Reply()
