"""What the ? button says: what each choice would do, and what the board shows."""

from collections.abc import Iterator

from bot.engine.markup import bold, figure
from bot.engine.prompts import Prompt
from bot.engine.sentences import Line
from bot.rules.drones.keeping_at_it import MOST_ROUNDS
from bot.rules.drones.sheet import Drone
from bot.rules.drones.state import Scuffle


def explain(state: Scuffle, drone: Drone, _: Prompt) -> Iterator[str | Line]:
    if state.targets(drone):
        yield (
            f"{bold('Strike')} shows your chance of winning: you each roll a die, and add Vim and skill. The loser is "
            "hurt, even if that is you, by the margin times the winner's weapon's factor."
        )
        yield Line(f"Yours is {drone.armed}. /drones grab swaps it for anything to hand.", (drone,))
        if drone.character:
            yield (
                f"{bold('Keep at it')} strikes each round without asking, until you are hurt or the target is out. "
                f"With no one else to ask, it stops after {MOST_ROUNDS} rounds. To stop sooner, plan something else."
            )
    else:
        yield f"There is no {bold('Strike')}: every enemy is hidden."
    yield f"{bold('Flee')} gets you away as the round ends, unless someone strikes at you and wins."
    yield f"{bold('Yield')} takes you out of the fight at once, with no more harm."
    yield "This game has no first aid: Vim comes back by itself, in hours."


def legend(state: Scuffle) -> Iterator[str]:
    yield (
        "The figures are how much more Vim someone can lose, now and when fit. They are out cold at "
        f"Vim {figure(state.rules.out_at)}, and each point lost also comes off their rolls."
    )
    if any(drone.condition.serious and drone.character for drone in state.fighters.values()):
        yield "A serious injury heals in days instead of hours."
