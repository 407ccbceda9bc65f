"""Asking a worker for a fight's odds."""

import logging

from bot.engine.refusal import Refusal
from bot.engine.simulation import Odds
from bot.referee.gm.odds import Request
from bot.referee.gm.odds_report import report
from bot.referee.messages import Reply
from bot.workers.pool import Pool

log = logging.getLogger(__name__)
RECKON = "bot.referee.gm.odds_worker:reckon"


async def work_out(workers: Pool, request: Request, server: int) -> Reply:
    try:
        answer = await workers.run(RECKON, f"{request.ruleset} {request.state}".encode(), server=server)
        return report(Odds.model_validate_json(answer))
    except (OSError, ValueError) as error:
        log.warning("The odds worker gave no answer: %s", type(error).__name__)
        raise Refusal("The odds could not be worked out this time. The fight is untouched: ask again.") from None
