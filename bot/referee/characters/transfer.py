"""Characters as files."""

import json
from typing import Any

from pydantic import NonNegativeInt, ValidationError

from bot.engine import limits, typed, upgrades
from bot.engine.markup import bold, mention
from bot.engine.refusal import Refusal
from bot.engine.state import Exact
from bot.referee import access
from bot.referee.call import Call
from bot.referee.messages import Attachment, Reply
from bot.referee.people import directory
from bot.referee.records import lookup
from bot.referee.records.character import Character
from bot.rules import RULESETS

FORMAT = 1
FIX = "Mend the file, or make a new one with /character export."
PROBLEMS = {"missing": "is missing", "extra_forbidden": "is not one that I know: check its spelling"}


class CharacterFile(Exact):
    format: int
    ruleset: str
    revision: NonNegativeInt = 0  # of a ruleset that has changed its sheets
    name: str
    sheet: dict[str, Any]
    condition: dict[str, Any]


def as_file(character: Character) -> Attachment:
    data = {"format": FORMAT, "ruleset": character.ruleset.name, "name": character.name}
    if revision := upgrades.revision(character.ruleset.fighter):
        data["revision"] = revision
    data |= character.fighter.model_dump(mode="json", include={"sheet", "condition"})
    return Attachment.named(character.name, "json", json.dumps(data, indent=2, ensure_ascii=False) + "\n")


def export(call: Call, name: str) -> Reply:
    row = directory.character(call, name)
    if not access.may_export(call, row):
        raise Refusal(f"{row.name} is {mention(row.owner_id)}'s. Only they or their table's GM can export them.")
    return Reply([f"{row.name}, ready for /character import."], files=[as_file(lookup.current(call, row))])


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"That file is too large: the limit is {limits.FILE_BYTES // 1024} KB. {FIX}")


def tidy(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Make a JSON object, cleaning its text as typed text is, and refusing a field that is there twice."""
    fields = {}
    for key, value in pairs:
        if (key := typed.clean(key)) in fields:
            raise Refusal(f"That file has the field {typed.quoted(key)} twice. {FIX}")
        fields[key] = typed.clean(value) if isinstance(value, str) else value
    return fields


def parse(content: bytes) -> Any:
    """The data of a character file, in any Unicode encoding."""
    check_size(len(content))
    too_deep = Refusal(f"That file is nested too deeply: the limit is {limits.FILE_NESTING} levels. {FIX}")
    try:
        data = json.loads(content, object_pairs_hook=tidy)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That file is cut short, or is not JSON: reading stopped at {where}. {FIX}") from None
    except UnicodeDecodeError:
        raise Refusal("That file is not Unicode text. Save it as UTF-8 and import it again.") from None
    except ValueError:
        raise Refusal(f"That file holds a number thousands of digits long. {FIX}") from None
    if typed.is_too_deep(data):
        raise too_deep
    if not isinstance(data, dict):
        raise Refusal(f"That file is JSON, but not a character. {FIX}")
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise Refusal(
            f"That file's format is newer than format {FORMAT}, which I read. Ask the host to upgrade Fracas."
        )
    return data


def import_file(call: Call, content: bytes) -> Reply:
    try:
        file = CharacterFile.model_validate(parse(content))
        typed.within(file.format, "format", 1, FORMAT)
        ruleset = typed.pick(file.ruleset, RULESETS, "ruleset")
        data = {"name": typed.name(file.name), "sheet": file.sheet, "condition": file.condition}
        upgrades.bring_up_to_date(ruleset.fighter, data, file.revision)
        fighter = ruleset.fighter.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        field = typed.quoted(".".join(map(str, problem["loc"])))
        cause = PROBLEMS.get(problem["type"], f"is wrong: {problem['msg'].lower()}")
        raise Refusal(f"That file's field {field} {cause}. {FIX}") from None
    ruleset.check(fighter)
    character = Character.create(call, ruleset, fighter)
    call.announce(f"📥 {mention(call.caller.user)} imports {bold(character.name)}.", *character.board_lines())
    return Reply()
