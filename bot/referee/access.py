"""Who may do what. Commands, buttons, menus and autocomplete all ask here."""

from enum import Enum

from bot.engine.markup import listed, mention, role_mention
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter
from bot.referee.call import Call
from bot.rules import RULESETS
from bot.store import erasing, tables
from bot.store.characters import CharacterRow


class Who(Enum):
    ANYWHERE = "anyone, in a DM too"
    ANYONE = "anyone in the server"
    OWNER = "the character's owner"
    OWNER_OR_GM = "the character's owner, or the table's GM"
    GM = "the table's GM"
    CLAIMANT = "the table's GM, or whoever claims the table"
    APPOINTER = "the table's GM, Manage Server, or whoever claims the table"
    MANAGER = "Manage Server"


# A cog from before permissions stood on commands relies on these. Anything else that does not say is the GM's.
IN_A_RULESET = {"start": Who.CLAIMANT, "character": Who.ANYONE, "join": Who.OWNER}


def undeclared(command: str) -> Who:
    """Who may use a command that does not say."""
    group, _, name = command.partition(" ")
    return IN_A_RULESET.get(name, Who.GM) if group in RULESETS else Who.GM


def admit(call: Call, who: Who) -> None:
    """Refuse a caller who is not `who`. Whether a character is theirs is settled later, by `Rights`."""
    caller = call.caller
    if not caller.guild and who is not Who.ANYWHERE:
        raise Refusal("Fights and characters live in a server, not in DMs. Use this in the channel where you play.")
    if erasing.under_way(call.db, caller.guild):
        raise Refusal("I am erasing all that I hold about this server. Try again in a minute.")
    if who is Who.GM:
        require_gm(call, "press that" if call.command.startswith("button") else f"use /{call.command}")
    elif who is Who.MANAGER and not caller.manages_server:
        raise Refusal("That needs the Manage Server permission. Ask someone who has it.")
    elif who is Who.CLAIMANT and not is_gm(call):
        in_a_thread = caller.parent and call.table.id != caller.channel
        if call.table.gms and not in_a_thread:
            require_gm(call, "start a fight here", "Start yours in a thread or another channel.")
        require_gm_role(call)
    elif who is Who.APPOINTER and not (is_gm(call) or caller.manages_server):
        if call.table.gms:
            require_gm(call, "appoint or remove its GMs", "Ask them, or someone with Manage Server.")
        require_gm_role(call)


def is_gm(call: Call) -> bool:
    return call.caller.user in call.table.gms


def is_gm_of(call: Call, table: int) -> bool:
    """Whether the caller runs that table. One with no GM left is any GM's to look after."""
    gms = call.table_of(call.caller.guild, table).gms
    return call.caller.user in gms if gms else is_gm(call)


def require_gm(call: Call, to: str, fix: str = "Ask them.") -> None:
    if is_gm(call):
        return
    if not call.table.gms:
        raise Refusal(f"Only a table's GM can {to}, and this one has none. Claim it with /table gm, or start a fight.")
    raise Refusal(f"Only this table's GM, {listed(map(mention, call.table.gms[:5]), 'or')}, can {to}. {fix}")


def require_gm_role(call: Call) -> None:
    role = tables.gm_role(call.db, call.caller.guild)
    if role and role not in call.caller.roles:
        raise Refusal(f"In this server only {role_mention(role)} can claim a table. Ask a server manager for the role.")


def may_export(call: Call, row: CharacterRow) -> bool:
    return row.owner_id == call.caller.user or (row.table_id == call.table.id and is_gm(call))


class Rights:
    """The caller's standing in one fight."""

    def __init__(self, call: Call, owners: dict[int, int]) -> None:
        self.call = call
        self.owners = owners  # users, by character

    def owner(self, fighter: Fighter | None) -> int:
        """The user who owns the fighter, or 0 for an NPC."""
        return self.owners.get(fighter.character, 0) if fighter else 0

    def owns(self, fighter: Fighter) -> bool:
        return bool(fighter.character) and self.owner(fighter) == self.call.caller.user

    def is_theirs(self, fighter: Fighter | None) -> bool:
        """Whether the caller answers for the fighter without standing in: their own character, or a GM's NPC."""
        return self.owns(fighter) if fighter and fighter.character else is_gm(self.call)

    def controls(self, fighter: Fighter | None) -> bool:
        return self.is_theirs(fighter) or is_gm(self.call)

    def require_control(self, fighter: Fighter) -> None:
        if not fighter.character:
            self.require_gm(f"act for {fighter.name}")
        elif not self.controls(fighter):
            owner = mention(self.owner(fighter))
            raise Refusal(f"That is for {fighter.name}, who is {owner}'s. Only they or the GM can act for them.")

    def is_gm(self) -> bool:
        return is_gm(self.call)

    def require_gm(self, to: str) -> None:
        require_gm(self.call, to)
