"""What the ? button says: what each choice would do, and what the board shows."""

from collections.abc import Iterator

from bot.engine.markup import bold, figure
from bot.engine.prompts import Prompt
from bot.rules.drones.sheet import Drone
from bot.rules.drones.state import Scuffle


def explain(state: Scuffle, drone: Drone, _: Prompt) -> Iterator[str]:
    if state.targets(drone):
        yield (
            f"{bold('Strike')} shows your chance to win the exchange. Whoever loses is hurt, by the margin × the "
            "winner's weapon. /drones grab swaps yours."
        )
        if drone.character:
            yield f"{bold('Keep at it')} strikes each round, until you are hurt or the target is out."
    else:
        yield f"There is no {bold('Strike')}: every enemy is hidden."
    yield f"{bold('Flee')} gets you away as the round ends, unless you lose an exchange."
    yield f"{bold('Yield')} takes you out at once, with no more harm."


def legend(state: Scuffle) -> Iterator[str]:
    yield (
        f"A bar is the Vim left to lose before out cold, at Vim {figure(state.rules.out_at)}. "
        "Vim adds to each roll, and only time heals it."
    )
    if any(drone.condition.serious and drone.character for drone in state.fighters.values()):
        yield "A serious injury heals in days instead of hours."
