"""Reading what people type: names, lists and numbers."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from bot.engine import limits
from bot.engine.markup import figure, listed
from bot.engine.refusal import Refusal

T = TypeVar("T")
Options = Mapping[str, str | int | None]

NUMBER = r"[-+−–]? ?[0-9]+"
JOINERS = "\u200c\u200d"  # emoji and several scripts need these two format characters
YES, NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


def clean(text: str) -> str:
    kept = (c for c in text if c.isspace() or c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())  # last, so that cleaning twice changes nothing


def key(text: str) -> str:
    """Two names with the same key are the same name."""
    return text.casefold().replace("’", "'").replace("‘", "'")


def quoted(text: str) -> str:
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"


def prose(text: str, what: str, limit: int = limits.TEXT) -> str:
    text = clean(text)
    if not text.strip(JOINERS):
        raise Refusal(f"The {what} is empty. Type at least one character.")
    if len(text) > limit:
        raise Refusal(f"The {what} is {len(text)} characters long. Shorten it to {limit} or fewer.")
    return text


def name(text: str, what: str = "name") -> str:
    return prose(text, what, limits.NAME)


def entries(text: str, what: str) -> list[str]:
    found = [entry for part in re.split("[,;]", text) if (entry := clean(part))]
    if len(found) > limits.LIST:
        raise Refusal(f"The list of {what} has {len(found)} entries. Cut it to {limits.LIST} or fewer.")
    return [] if key(clean(text)) == "none" else [prose(entry, f"entry in {what}") for entry in found]


def unbracketed(entry: str) -> str:
    """“pistol (+3)” is “pistol +3”."""
    return re.sub(r" ?\(([^()]+)\)$", r" \1", entry).strip()


def within(value: int, what: str, low: int, high: int) -> int:
    if not low <= value <= high:
        shown = figure(value) if abs(value) < 10**18 else "that"
        raise Refusal(f"{what} cannot be {shown}. Give a number from {figure(low)} to {figure(high)}.")
    return value


def number(text: str | int, what: str, low: int = -(10**9), high: int = 10**9) -> int:
    text = clean(str(text))
    if len(text) > 20 or not re.fullmatch(NUMBER, text):
        raise Refusal(f"{what} must be a whole number, such as {figure(max(low, min(2, high)))}, not {quoted(text)}.")
    return within(int(re.sub("[−–]", "-", text.replace(" ", ""))), what, low, high)


def flag(text: str, what: str) -> bool:
    if key(text) not in YES + NO:
        raise Refusal(f"{what} must be true or false, not {quoted(text)}.")
    return key(text) in YES


def bonuses(text: str, what: str, example: str) -> dict[str, int]:
    """A list such as "wheelie +3, skid -1"."""
    found = []
    for entry in map(unbracketed, entries(text, what)):
        match = re.fullmatch(rf"(.+?)[ :]*({NUMBER})", entry)
        if not match or re.fullmatch(NUMBER, entry):
            raise Refusal(f"{quoted(entry)} in {what} needs a name and a bonus, such as “{example}”.")
        found.append((match[1], number(match[2], f"The bonus in {what}")))
    check_names((label for label, _ in found), what)
    return dict(found)


def check_names(names: Iterable[str], what: str, *, repeats: bool = False) -> None:
    """Holds a sheet's list to the limits, whether it was typed or imported."""
    keys = []
    for each in names:
        if name(each, f"name in {what}") != each:
            raise Refusal(f"The name {quoted(clean(each))} in {what} has stray spaces or control codes. Retype it.")
        if key(each) in keys and not repeats:
            raise Refusal(f"{quoted(each)} is in {what} twice. List it once.")
        keys.append(key(each))
    if len(keys) > limits.LIST:
        raise Refusal(f"The list of {what} has {len(keys)} entries. Cut it to {limits.LIST} or fewer.")


def given(options: Options) -> dict[str, str]:
    return {option: str(value) for option, value in options.items() if value is not None}


def loose(text: str) -> str:
    return re.sub("[-_ ]", "", key(text))


def same(text: str, options: Mapping[str, T]) -> T | None:
    """Only the whole name will do, in any case and with any spacing."""
    return next((option for each, option in options.items() if loose(each) == loose(text)), None)


def matching(text: str, names: Iterable[str]) -> list[str]:
    """The exact name if there is one, and otherwise all that begin so."""
    names, wanted = list(names), loose(text)
    return (
        [each for each in names if key(each) == key(text)]
        or [each for each in names if wanted and loose(each) == wanted]
        or [each for each in names if wanted and loose(each).startswith(wanted)]
    )


def near(text: str, names: Iterable[str]) -> list[str]:
    keyed = {key(each): each for each in names}
    return [keyed[each] for each in difflib.get_close_matches(key(text[: limits.TEXT]), keyed, 5)]


def pick(text: str, options: Mapping[str, T], what: str, fix: str = "") -> T:
    """An exact name wins, then a unique beginning. Otherwise the refusal lists the near matches."""
    text = clean(text)
    found = matching(text, options)
    if found and all(options[each] is options[found[0]] for each in found):
        return options[found[0]]
    if found:
        raise Refusal(f"{quoted(text)} could be {listed(found[:10], 'or')}. Type more of the name.")
    choices = f"Choose from {listed([*options][:25], 'or')}." if options else ""
    hint = f"Did you mean {listed(close, 'or')}?" if (close := near(text, options)) else choices
    raise Refusal(" ".join(filter(None, [f"There is no {what} called {quoted(text)}.", hint, fix])))


def word(text: str, words: Iterable[str], what: str, fix: str = "") -> str:
    return pick(text, {each: each for each in words}, what, fix)
