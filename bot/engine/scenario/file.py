"""A scenario as a TOML file."""

import io
import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

import tomli_w

from bot.engine import limits, typed
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.scenario import Scenario, options
from bot.engine.state import ReadyMade

FORMAT = 1
MOST_BYTES = 1024 * 1024
LONGEST_STORY = 1500
MOST_PARTS = limits.LIST
MOST_ENTRIES = 2000  # more than the fullest fight needs
KEYS = ("format", "ruleset", "title", "story", "hidden", "autopilot", "cast", "scene")

HEADING = re.compile(r"(?im)^[ \t]*+\[{1,2}[ \t]*+(?:cast|scene)(?=[ \t]*[].])")
FIXES = {  # by how tomllib's message begins
    "Invalid value": 'Put text in "quotes", and write true and false in lower case.',
    "Illegal character '\\n'": 'Close its quotes. Text of several lines goes between three: """like this""".',
    "Unescaped": "Write a backslash as two.",
    "Cannot overwrite": "Give each key once in an entry.",
}
CURLY_QUOTES = "“”„‘’«»"
STRAIGHT_STRING = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'""")
# tomllib's work grows with the square of a dotted key's length.
LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal("That file is too large: the limit is 1 MB. Import a scenario's .toml file.")


def parse(content: bytes) -> dict[str, Any]:
    """The data of a TOML file, in any encoding that a character file may have."""
    check_size(len(content))
    try:
        text = io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content)).read()
    except UnicodeDecodeError:
        raise Refusal("That file is not Unicode text. Save it as UTF-8 and import it again.") from None
    too_deep = Refusal(f"That file is nested too deeply: the limit is {limits.FILE_NESTING} levels.")
    if LONG_DOTTED_KEY.search(text):
        raise too_deep
    try:
        data = tomllib.loads(text)
        if len({key.lower() for key in data}) < len(data):  # TOML keeps [[Scene]] apart from [[scene]]
            data = tomllib.loads(HEADING.sub(lambda heading: heading[0].lower(), text))
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(syntax_problem(text, str(error))) from None
    except ValueError:
        raise Refusal("That file holds a number thousands of digits long. Shorten it.") from None
    if typed.is_too_deep(data):
        raise too_deep
    return data


def syntax_problem(text: str, error: str) -> str:
    lines = text.split("\n")
    found = re.search(r"\(at line ([0-9]+), column [0-9]+\)$", error)
    number = int(found[1]) if found else len(lines)
    line = lines[number - 1][: options.LONGEST_TEXT]
    outside_strings = STRAIGHT_STRING.sub("", line)
    if curly := [quote for quote in CURLY_QUOTES if quote in outside_strings]:
        return (
            f"Line {number} has curly quotes ({' '.join(curly)}) where TOML needs straight ones. "
            'Retype them as ", and turn off smart quotes in your editor.'
        )
    if "\N{NO-BREAK SPACE}" in outside_strings:
        return f"Line {number} has a no-break space where TOML needs an ordinary one. Retype its spaces."
    cause = typed.clean(error.rpartition(" (at ")[0][: limits.TEXT])
    fix = next((fix for start, fix in FIXES.items() if cause.startswith(start)), "Mend that line.")
    return f"That file is not TOML at line {number}, {typed.quoted(typed.clean(line))}: {cause}. {fix}"


def read(data: dict[str, Any], rulesets: Mapping[str, AnyRuleset]) -> Scenario:
    """The scenario in a file's data. Its scene is checked when it is staged."""
    given = options.table(data, "The file")
    if "format" not in given:
        raise Refusal(f"That file has no format. Begin it with the line: format = {FORMAT}")
    if options.number(given["format"], "format", 1, options.LARGEST_NUMBER) > FORMAT:
        raise Refusal(
            f"That file's format is newer than format {FORMAT}, which I read. Ask the host to upgrade Fracas."
        )
    options.require_known(given, KEYS, "a scenario file")
    for key in ("ruleset", "title"):
        if key not in given:
            raise Refusal(f'That file has no {key}. Above its first entry, add a line such as: {key} = "…"')
    ruleset = typed.pick(options.text(given["ruleset"], "ruleset"), rulesets, "ruleset")
    return Scenario(
        format=FORMAT,
        ruleset=ruleset.name,
        title=typed.prose(options.text(given["title"], "title"), "title"),
        story=read_story(options.text(given.get("story", ""), "story")),
        hidden=options.flag(given.get("hidden", False), "hidden"),
        autopilot=options.flag(given.get("autopilot", True), "autopilot"),
        cast=read_parts(ruleset, tables(given, "cast", MOST_PARTS)),
        scene=tables(given, "scene", MOST_ENTRIES),
    )


def read_story(text: str) -> str:
    """Tidy a story, keeping its line breaks, and refuse one that is too long."""
    story = options.tidy(text)
    if len(story) > LONGEST_STORY:
        raise Refusal(f"The story is {len(story):,} characters long. Shorten it to {LONGEST_STORY:,} or fewer.")
    return story


def tables(given: dict[str, Any], key: str, most: int) -> list[dict[str, Any]]:
    entries = given.get(key, [])
    if not isinstance(entries, list):
        raise Refusal(f"Each entry of {key} must begin with [[{key}]], in double brackets.")
    if len(entries) > most:
        raise Refusal(f"That file has {len(entries):,} entries in {key}. Cut it to {most:,} or fewer.")
    found = []
    for number, entry in enumerate(entries, 1):
        with options.blaming(f"Entry {number} of {key}"):
            found.append(options.table(entry, "It"))
    return found


def read_parts(ruleset: AnyRuleset, entries: list[dict[str, Any]]) -> list[ReadyMade]:
    parts = []
    for number, entry in enumerate(entries, 1):
        with options.blaming(f"Entry {number} of cast"):
            options.require_known(entry, ReadyMade.model_fields, "a part")
            name = typed.name(options.text(entry.get("name", ""), "name"))
        with options.blaming(f"Entry {number} of cast, {typed.quoted(name)}"):
            parts.append(read_part(ruleset, name, entry))
    return parts


def read_part(ruleset: AnyRuleset, name: str, entry: dict[str, Any]) -> ReadyMade:
    sheet = options.arguments(options.table(entry.get("sheet", {}), "sheet"), options.of_sheet(ruleset), "sheet")
    join = options.arguments(options.table(entry.get("join", {}), "join"), options.of_join(ruleset), "join")
    about = typed.clean(options.text(entry.get("about", ""), "about"))
    return ReadyMade(
        name=name,
        about=about and typed.prose(about, "line in about"),
        sheet=sheet,
        join={option: str(value) for option, value in join.items()},
    )


def write(scenario: Scenario, ruleset: AnyRuleset) -> str:
    """The text of the file, with a [[table]] for each entry however short it is."""
    head = scenario.model_dump(exclude={"cast", "scene"})
    blocks = [tomli_w.dumps(head, multiline_strings=True)]
    for part in scenario.cast:
        blocks.append(block("cast", part.model_dump(exclude_defaults=True), ruleset))
    for entry in scenario.scene:
        blocks.append(block("scene", entry, ruleset))
    return "\n".join(blocks)


def block(heading: str, entry: dict[str, Any], ruleset: AnyRuleset) -> str:
    """One entry. Its inner tables are dotted keys, so that a line added at its end still belongs to it."""
    lines = [f"[[{heading}]]\n"]
    for key, value in entry.items():
        if isinstance(value, dict):
            lines += [f"{key}.{pair(inner, each, ruleset)}" for inner, each in value.items()]
        else:
            lines.append(pair(key, value, ruleset))
    return "".join(lines)


def pair(key: str, value: object, ruleset: AnyRuleset) -> str:
    if key in ruleset.lists and isinstance(value, str):
        value = [] if value == "none" else [item.strip() for item in re.split("[;\n]", value)]
    if key == "conditions" and isinstance(value, list):  # tomli-w would give a long one a [[table]] of its own
        inline = [", ".join(tomli_w.dumps(each).splitlines()) for each in value]
        return f"{key} = [{', '.join(f'{{ {each} }}' for each in inline)}]\n"
    return tomli_w.dumps({key: value})
