"""The end of a fight: the outcome, the wounds, when each will be whole, and how the dice ran."""

from bot.engine.markup import bold, counted, heading, small
from bot.engine.state import Outcome
from bot.referee import controls
from bot.referee.messages import Control, Panel, Post
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.referee.views import log, posts


def headline(outcome: Outcome) -> str:
    return f"{heading('🏁 The fight is over')}\n{outcome.summary}"


def post(fight: Fight, story: list[str], party: list[Character]) -> Post:
    entries, table = log.read(fight), fight.call.table
    shown = posts.post(fight, story, fight.prompts)
    shown.board += [small("AFTERWARDS")] * bool(party)
    for character in party:
        outlook = character.outlook() if character.fighter.harm else "unhurt"
        shown.board.append(f"{bold(character.name)}: {outlook}{luck(character.name, entries)}")
    if any(character.fighter.dead for character in party):
        shown.board.append(
            "💀 The GM can overrule a death: /gm heal raises the fallen, and /gm undo takes back the blow."
        )
    stop = Control(id=controls.make("stop", "clock"), label="Stop clock")
    shown.panels.append(Panel(hint=table.describe_clock(), buttons=[stop]))
    shown.files = log.files(fight, entries)
    return shown


def luck(name: str, entries: log.Entries) -> str:
    rolls = [roll for row, entry in entries if not row.undone for roll in entry.rolls if roll[0] == name]
    if not rolls:
        return ""
    total = sum(total for _, _, _, _, total, _ in rolls)
    average = sum(count * (sides + 1) for _, _, count, sides, _, _ in rolls) / 2
    run = round(100 * (total / average - 1))
    verdict = f"{abs(run)}% {'above' if run > 0 else 'below'}" if run else "right on"
    return "\n" + small(f"🎲 {counted(len(rolls), 'roll')} came to {total}, {verdict} the average of {average:g}")
