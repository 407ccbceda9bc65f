"""What the courier hands to those who work for it."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from bot.chat.attachments import Attachments
from bot.chat.mentions import Mentions
from bot.chat.messenger import Messenger
from bot.chat.pending_edits import Edits
from bot.chat.request_budget import RequestBudget
from bot.referee.mailroom import Mailroom


@dataclass
class CourierTools:
    messenger: Messenger
    mailroom: Mailroom
    attachments: Attachments
    mentions: Mentions
    clock: Callable[[], int]
    budget: RequestBudget = field(default_factory=RequestBudget)
    edits: Edits = field(default_factory=Edits)
    errands: set[asyncio.Task[None]] = field(default_factory=set)

    def start_errand(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run work that no message waits for. The courier ends it when the bot closes."""
        errand = asyncio.create_task(work)
        self.errands.add(errand)
        errand.add_done_callback(self.errands.discard)
        return errand
