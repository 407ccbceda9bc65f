"""A channel's fight, loaded for one call."""

from functools import cached_property
from typing import Any, Self

from pydantic import ValidationError

from bot.engine.dice import Dice
from bot.engine.lines import Board
from bot.engine.play import Play
from bot.engine.prompts import Prompt
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter, State
from bot.referee.access import Rights, is_gm
from bot.referee.call import Call
from bot.referee.records import copies, tickets
from bot.referee.records.chronicle import Chronicle
from bot.referee.records.rulesets import ruleset_named
from bot.referee.records.subject import Busy as Busy
from bot.rules import RULESETS
from bot.store import characters, fights, formats
from bot.store.fights import FightRow


class DamagedFight(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This fight's record is damaged. The GM can go back with /gm undo, or clear it with /fight end."
        )


def row_here(call: Call) -> FightRow | None:
    """The channel's running or last fight. To all but the table's GMs, a draft is not there."""
    row = fights.in_channel(call.db, call.caller.channel)
    return None if row and row.draft and not is_gm(call) else row


class Fight:
    def __init__(self, call: Call, row: FightRow, state: State[Any] | None = None) -> None:
        self.call = call
        self.row = row
        self.id = row.id
        self.ruleset = ruleset_named(call.db, row.ruleset)
        try:
            self.state: State[Any] = state or formats.unpack(self.ruleset.state, row.snapshot)
            self.tickets = tickets.TICKETS.validate_json(row.prompts)
        except (formats.Damaged, ValidationError) as error:
            raise DamagedFight from error
        self.state.fight_id = row.id
        self.rights = Rights(call, characters.owners(call.db, row.id))
        self.fingerprints: dict[copies.Key, copies.Fingerprint] = {}  # of a draft's copies, as loaded
        if self.draft and not self.state.outcome:
            self.refresh_draft()
        self.play = Chronicle(self.ruleset, self.state, call.dice, self.rights)
        self.party = self.players()  # as loaded, so that those who are removed can be given their wounds
        self.plans = dict(self.state.plans)  # as loaded, so that an undo can give back those that get played
        self.called: list[Fighter] = []  # whose time to plan has just begun

    def refresh_draft(self) -> None:
        self.fingerprints = copies.refresh_draft(self.call, self.id, Play(self.ruleset, self.state, Dice()))
        rows = (characters.get(self.call.db, key) for key in self.players())
        self.rights.owners = {row.id: row.owner_id for row in rows if row}

    @classmethod
    def find(cls, call: Call) -> Self | None:
        row = row_here(call)
        return cls(call, row) if row and row.running else None

    @classmethod
    def running(cls, call: Call, ruleset: AnyRuleset | None = None) -> Self:
        if not (fight := cls.find(call)):
            starts = [ruleset.name] if ruleset else RULESETS
            raise Refusal(
                f"No fight is running here. Start one with {' or '.join(f'/{name} start' for name in starts)}."
            )
        fight.require_ruleset(ruleset)
        return fight

    @classmethod
    def under_way(cls, call: Call) -> Self:
        fight = cls.running(call)
        if not fight.state.begun:
            raise Refusal("The fight has not begun yet. The GM begins it with Begin, or /fight begin.")
        return fight

    @classmethod
    def of_button(cls, call: Call, fight: str, *, even_if_over: bool = False) -> Self:
        """The fight whose id is in the button that was pressed."""
        row = row_here(call)
        # Only a GM has anything to press once it is over. Others must not learn that a draft has replaced it.
        if not row or row.id != int(fight) or not (row.running or (even_if_over and is_gm(call))):
            old = "old, or the GM's" if even_if_over and not is_gm(call) else "old"
            raise Refusal(f"That button is {old}: its fight has ended. /fight log tells the story.")
        return cls(call, row)

    @property
    def draft(self) -> bool:
        return self.state.setup.draft

    def require_ruleset(self, ruleset: AnyRuleset | None) -> None:
        if ruleset and ruleset is not self.ruleset:
            theirs = self.ruleset.name
            raise Refusal(f"The fight here uses the {theirs} rules, not {ruleset.name}. Use the /{theirs} commands.")

    def require_unpaused(self) -> None:
        if self.state.setup.paused:
            raise Refusal("The fight is paused. The GM can carry on with /gm resume.")

    def players(self) -> dict[int, Fighter]:
        """The players' fighters, by character id."""
        return {fighter.character: fighter for fighter in self.state.fighters.values() if fighter.character}

    def team(self, fighter: Fighter) -> list[Fighter]:
        """Everyone whom the same person answers for."""
        owner = self.rights.owner(fighter)
        return [each for each in self.state.fighters.values() if self.rights.owner(each) == owner]

    @cached_property
    def prompts(self) -> list[Prompt]:
        """The open prompts, as they were when first asked for or at the last save."""
        return tickets.open_prompts(self.play)

    @cached_property
    def board(self) -> Board:
        """The board, as it was when first asked for or at the last save."""
        return self.ruleset.board(self.state)

    def save(self) -> list[Prompt]:
        """Store the fight with its prompts' tickets. Returns the prompts that have just opened."""
        row = self.row
        state = self.state
        held = self.tickets
        self.board = self.ruleset.board(state)
        self.prompts = tickets.open_prompts(self.play)
        coming = tickets.unplanned(self.play, tickets.coming_up(self.play, self.prompts))
        self.tickets = tickets.issue(row, state, held, self.prompts, coming, self.call.now)
        self.called = [each for each in coming if tickets.coming_turn_key(state, each) not in held]
        row.running = not state.outcome
        row.draft = self.draft
        row.snapshot = formats.pack(state)
        self.save_tickets()
        return [prompt for prompt in self.prompts if prompt.key not in held]

    def save_tickets(self) -> None:
        """Store the row, with when its next deadline falls. Time spent paused is given back to each prompt."""
        row = self.row
        setup = self.state.setup
        now = self.call.now
        if row.paused_at and not setup.paused:
            for ticket in self.tickets.values():
                ticket.opened_at = min(ticket.opened_at + now - row.paused_at, now)
        row.paused_at = (row.paused_at or now) if setup.paused else None
        timed = [self.tickets[prompt.key] for prompt in self.prompts if setup.deadline and tickets.is_timed(prompt)]
        row.due_at = None if setup.paused else min((tickets.due_at(t, setup.deadline) for t in timed), default=None)
        row.prompts = tickets.TICKETS.dump_json(self.tickets).decode()
        fights.update(self.call.db, row)
