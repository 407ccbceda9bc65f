"""A character's sheet: showing it, and changing it."""

from collections.abc import Iterable

from bot.engine import typed
from bot.engine.markup import bold, capital, listed, mention, small
from bot.engine.refusal import Refusal
from bot.referee import controls
from bot.referee.call import Call
from bot.referee.messages import Control, Panel, Reply
from bot.referee.play.advance import play_on
from bot.referee.records import lookup
from bot.referee.records.character import Character
from bot.referee.records.fight import Busy, Fight
from bot.store import fights
from bot.store.characters import CharacterRow

BOXES = 5


def sheet(character: Character) -> list[str]:
    return [
        *character.board_lines(),
        *character.ruleset.describe(character.fighter, character.rules),
        small(capital(character.outlook(next_point=True))),
        small(f"{character.ruleset.title} · {mention(character.row.owner_id)}"),
    ]


def buttons(character: Character) -> list[Panel]:
    """Make the owner's Edit button. A form holds five boxes, so a longer sheet goes on behind More."""
    if character.row.owner_id != character.call.caller.user:
        return []
    shown = [Control(id=controls.make("edit", character.row.id, 0), label="Edit")]
    for number, options in enumerate(pages(character.ruleset.form)[1:], 1):
        label = f"More: {listed(options)}".replace("_", " ")
        shown.append(Control(id=controls.make("edit", character.row.id, number), label=label[:80]))
    return [Panel(buttons=shown)]


def pages(options: Iterable[str]) -> list[list[str]]:
    boxes = ["name", *options]
    return [boxes[start : start + BOXES] for start in range(0, len(boxes), BOXES)]


def shown(character: Character, *notes: str) -> Reply:
    return Reply([*sheet(character), *map(small, notes)], buttons(character))


def change(call: Call, row: CharacterRow, options: typed.Options, name: str = "") -> Reply:
    """Give a character a new sheet, a new name or both, as one step. The wounds stay."""
    present = lookup.current(call, row)
    old_sheet = present.fighter.sheet
    edit(present, options)
    sheet = present.fighter.sheet
    edited = sheet != old_sheet
    renamed = name not in ("", row.name)
    if not (edited or renamed):
        return shown(present, "Nothing was changed.")

    character = Character(call, row)
    fight = fight_here(call, row)
    label = f"the change to {row.name}'s {'sheet' if edited else 'name'}"
    news = []
    with character.changing():
        if renamed:
            news.append(f"📝 {row.name} is now called {bold(name)}.")
            rename(character, fight, name)
        if edited:
            character.fighter.refit(sheet)
            changes = listed(f"{option} {typed.clean(value)[:100]}" for option, value in typed.given(options).items())
            news.append(f"📝 {bold(row.name)}'s sheet has changed: {changes}.")

    takes_effect = bool(fight and (not fight.state.begun or row.id in fight.state.setup.yet_to_act))
    if fight and takes_effect:
        fight.party[row.id].refit(sheet)
    elif edited and row.fight_id:
        news.append(small("The fight that they are in keeps the old one."))
    if fight and (takes_effect or renamed):
        fight.play.say(*news)
        play_on(fight, label)
    else:
        call.announce(*news)
    return shown(lookup.current(call, row))


def edit(character: Character, options: typed.Options) -> None:
    """Apply options to a sheet, refusing a change that would shed wounds."""
    harm = character.fighter.harm
    character.ruleset.edit(character.fighter, options)
    if character.fighter.harm < harm:
        raise Refusal(
            f"That sheet has no room for the wounds that {character.name} carries. Change it once they have healed."
        )


def fight_here(call: Call, row: CharacterRow) -> Fight | None:
    fight = Fight.find(call) if row.fight_id else None
    return fight if fight and fight.id == row.fight_id else None


def rename(character: Character, fight: Fight | None, name: str) -> None:
    call = character.call
    row = character.row
    if fight:
        fight.state.rename(fight.party[row.id], name)
    elif row.fight_id and (elsewhere := fights.get(call.db, row.fight_id)):
        raise Busy(row.name, elsewhere.channel_id, "Rename them there, so that the table knows.")
    character.rename(name)
