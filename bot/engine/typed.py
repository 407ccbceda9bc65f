"""Reading what people type: names, lists and numbers."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from bot.engine import limits
from bot.engine.markup import figure, listed
from bot.engine.refusal import Refusal

T = TypeVar("T")
Options = Mapping[str, str | int | None]
Entry = dict[str, Any]  # a set-up command written down: its name under "command", and its options

NUMBER = r"[-+−–]? ?[0-9]+"
# What comes before a bonus that is not one whole number, as in "run 1.5" and "run 3+2".
ARITHMETIC = re.compile(r"(^| )[-+] ?\d|\d ?\+|[-+*/] ?$|(^|[\d ])\.$|\d[dD]$|(^| )\d+$")
JOINERS = "\u200c\u200d"  # emoji and several scripts need these two format characters
BLANKS = "\u2800\u3164\uffa0\u115f\u1160\U0001d159"  # letters and symbols that are drawn as nothing
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2796\ufe58\ufe63\uff0d"
UNSEEN = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
ACCENTS = re.compile("(?<=[a-z\u03b1-\u03c9])[\u0300-\u036f]+")  # in other scripts a mark makes another letter


def _table(alike: Mapping[str, str]) -> dict[int, str]:
    """A table for `str.translate`, given each usual character and the others that stand for it."""
    return {ord(each): usual for usual, others in alike.items() for each in others}


SIGNS = _table({"-": DASHES, "+": "\uff0b\ufe62\u2795", "*": "×\u2715\u2716\u2217\uff0a", "/": "÷⁄\u2215\u2797\uff0f"})
ALIKE = _table(
    {"'": "’‘\u201a\u02bc\u00b4`", '"': "“”„«»", "-": DASHES, " ": BLANKS}
    | {"o": "ø", "l": "ł", "d": "đð", "i": "\u0131", "ae": "æ", "oe": "œ", "\u0435": "\u0451"}
)
YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")

CLOSE = (
    0.75  # the share of their letters that a slip and its word have in common: "Jkae" passes, and "climb" is no club
)
# What people try to do. Each is meant as it stands, though it is a letter from another word: dive is not drive.
EVERYDAY_WORDS = frozenset(
    re.findall(
        "[a-z]+",
        """act aim bake bark bet bite blow bluff boat bowl bowling brawl bribe carry cast catch charm chase cheat climb
        coax cook crawl dance dash dig dive diving dodge drag draw drift drill drink duck fall fence fight find fish
        fishing fix flee flirt fly forge grab grip guess haggle heal hear hide hit hunt jump kick lasso lead leap lie
        lift listen lock look lore luck mend paint pick pilot pinch pitch pray pull punt punting push read ride riding
        roll rope row rowing run sail sailing search shoot shout shove sing skate ski slide smell sneak speak spear
        spot spy stalk steal steer swim swing talk throw tie track trade trap trick trip vault wade walk will wit""",
    )
)


def clean(text: str) -> str:
    """The text on one line, without control codes or stray spaces, and with its accents composed."""
    if not text.isprintable():
        text = "".join(filter(is_kept, text))
    return " ".join(unicodedata.normalize("NFC", text).split())  # last, so that cleaning twice changes nothing


def is_kept(letter: str) -> bool:
    return letter.isspace() or letter in JOINERS or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")


def signs(text: str) -> str:
    """Turn whatever a keyboard gave for plus, minus, times and divide into + - * and /."""
    return text.translate(SIGNS)


def spelling(text: str) -> str:
    """A name without its case. Unlike `key`, it tells Emile from Émile, who may have been stored side by side."""
    return text.casefold().replace("’", "'").replace("‘", "'")


@lru_cache(maxsize=2048)
def key(text: str) -> str:
    """A name without its case, accents or style of quotation marks. Two with the same key are the same name."""
    letters = unicodedata.normalize("NFKD", UNSEEN.sub("", text).translate(ALIKE)).casefold()
    return " ".join(unicodedata.normalize("NFC", ACCENTS.sub("", letters)).translate(ALIKE).split())


def quoted(text: str) -> str:
    """What someone typed, cut short and in quotation marks, for a refusal."""
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def prose(text: str, what: str, limit: int = limits.TEXT) -> str:
    """Clean a text, and refuse one that is blank or too long. `what` names it in the refusal."""
    text = clean(text)
    if all(c in BLANKS or unicodedata.category(c)[0] in "MZ" or c in JOINERS for c in text):
        raise Refusal(f"The {what} is empty. Type at least one character that can be seen.")
    if len(text) > limit:
        raise Refusal(f"The {what} is {len(text)} characters long. Shorten it to {limit} or fewer.")
    return text


def name(text: str, what: str = "name") -> str:
    return prose(text, what, limits.NAME)


def entries(text: str, what: str) -> list[str]:
    """The items of a list with commas or semicolons. “none” is the empty list."""
    found = [entry for part in re.split("[,;]", text) if (entry := clean(part))]
    if len(found) > limits.LIST:
        raise Refusal(f"The list of {what} has {len(found)} entries. Cut it to {limits.LIST} or fewer.")
    return [] if key(clean(text)) == "none" else [prose(entry, f"entry in {what}") for entry in found]


def unbracketed(entry: str) -> str:
    """Drop the brackets at an entry's end, so that “pistol (+3)” is “pistol +3”."""
    return re.sub(r" ?\(([^()]+)\)$", r" \1", entry).strip()


def within(value: int, what: str, low: int, high: int) -> int:
    if not low <= value <= high:
        shown = figure(value) if abs(value) < 10**18 else "that"
        raise Refusal(f"{what} cannot be {shown}. Give a number from {figure(low)} to {figure(high)}.")
    return value


def number(text: str | int, what: str, low: int = -(10**9), high: int = 10**9) -> int:
    text = clean(str(text))
    if len(text) > 20 or not re.fullmatch(NUMBER, signs(text)):
        raise Refusal(f"{what} must be a whole number, such as {figure(max(low, min(2, high)))}, not {quoted(text)}.")
    return within(int(signs(text).replace(" ", "")), what, low, high)


def flag(text: str, what: str) -> bool:
    if key(text) not in YES + NO:
        raise Refusal(f"{what} must be true or false, not {quoted(text)}.")
    return key(text) in YES


def with_bonus(entry: str, what: str, example: str) -> tuple[str, int] | None:
    """The name and the number of “wheelie +3”, if it ends in a number. The name may be empty."""
    if not (match := re.fullmatch(rf"(.*?)[ :=]*({NUMBER})", signs(entry))):
        return None
    if ARITHMETIC.search(signs(entry)[: match.start(2)]):
        raise Refusal(f"{quoted(entry)} in {what} needs one name and one whole number, such as “{example}”.")
    return entry[: match.end(1)], number(match[2], f"The bonus in {what}")


def bonuses(text: str, what: str, example: str) -> dict[str, int]:
    """Read a list such as "wheelie +3, skid -1"."""
    found = []
    for entry in map(unbracketed, entries(text, what)):
        if not (skill := with_bonus(entry, what, example)) or not skill[0]:
            raise Refusal(f"{quoted(entry)} in {what} needs a name and a bonus, such as “{example}”.")
        found.append(skill)
    check_names((label for label, _ in found), what)
    return dict(found)


def check_names(names: Iterable[str], what: str, *, repeats: bool = False) -> None:
    """Hold a sheet's list to the limits, whether it was typed or imported."""
    keys = []
    for each in names:
        if name(each, f"name in {what}") != each:
            raise Refusal(f"The name {quoted(clean(each))} in {what} has stray spaces or control codes. Retype it.")
        if spelling(each) in keys and not repeats:
            raise Refusal(f"{quoted(each)} is in {what} twice. List it once.")
        keys.append(spelling(each))
    if len(keys) > limits.LIST:
        raise Refusal(f"The list of {what} has {len(keys)} entries. Cut it to {limits.LIST} or fewer.")


def is_too_deep(data: object, room: int = limits.FILE_NESTING) -> bool:
    """Whether a file's lists and tables are nested past the limit."""
    if not room:
        return True
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else []
    return any(is_too_deep(each, room - 1) for each in inner)


def given(options: Options) -> dict[str, str]:
    """The options that were not left out, as text."""
    return {option: str(value) for option, value in options.items() if value is not None}


@lru_cache(maxsize=2048)
def loose(text: str) -> str:
    """A name's key without its spacing, except between two numbers: Unit 1-2 is not Unit 12."""
    return re.sub(r"(?<!\d) | (?!\d)", "", re.sub("[-_ ]+", " ", key(text)))


def same(text: str, options: Mapping[str, T]) -> T | None:
    """The option with that whole name, in any case and with any spacing."""
    return next((option for each, option in options.items() if loose(each) == loose(text)), None)


@lru_cache(maxsize=2048)
def _words(text: str) -> str:
    """The words of a name, with a space on each side of each."""
    words = re.findall(r"[^-_\s\"(),.:;!?/]+", key(text))
    return f" {' '.join(words)} "


def _begins(name: str, text: str) -> bool:
    """Whether the name begins with the text. Numbers match whole: Waiter 1 is not Waiter 10, nor Henry I Henry II."""
    whole = loose(name)
    part = loose(text)
    if not whole.startswith(part) or (part[-1].isdigit() and whole[len(part) :][:1].isdigit()):
        return False
    pairs = list(zip(_words(name).split(), _words(text).split(), strict=False))[1:]
    return not any(ours != theirs and re.fullmatch("[ivx]+", ours) for ours, theirs in pairs)


def _holds(name: str, text: str) -> bool:
    return _words(text) in _words(name)


def matching(text: str, names: Iterable[str]) -> list[str]:
    """The names that are most nearly the text. If none is, those that begin so or have it among their words."""
    names = list(names)
    for word in _words(text).split():  # every kind of match has them all, and this is the cheapest test
        names = [each for each in names if word in loose(each)]
    for form in (str, spelling, key, loose):
        wanted = form(text)
        if wanted and (found := [each for each in names if form(each) == wanted]):
            return found
    if not loose(text):
        return []
    begun = [each for each in names if _begins(each, text)]
    if not any(map(str.isalpha, text)) or any(_holds(each, text) for each in begun):
        return begun
    return begun + [each for each in names if _holds(each, text)]


def near(text: str, names: Iterable[str]) -> list[str]:
    """The names that the text may be a slip for, the likeliest first."""
    wanted = key(text[: limits.TEXT])
    if wanted in EVERYDAY_WORDS:
        return []
    keyed = {key(each): each for each in names}
    return [keyed[each] for each in difflib.get_close_matches(wanted, keyed, 5, CLOSE)]


def pick(text: str, options: Mapping[str, T], what: str, fix: str = "") -> T:
    """The option that the text names: exactly, or by a unique beginning or word. A refusal lists the near matches."""
    text = clean(text)
    found = matching(text, options)
    if found and all(options[each] is options[found[0]] for each in found):
        return options[found[0]]
    if found:
        raise Refusal(f"{quoted(text)} could be {listed(found[:10], 'or')}. Type more of the name.")
    raise Refusal(" ".join(filter(None, [f"There is no {what} called {quoted(text)}.", _hint(text, options), fix])))


def _hint(text: str, options: Mapping[str, object]) -> str:
    """The near matches, or else the choices."""
    close: dict[int, str] = {}  # one name for each option, though it may have several
    for each in near(text, options):
        close.setdefault(id(options[each]), each)
    if close:
        return f"Did you mean {listed(close.values(), 'or')}?"
    return f"Choose from {listed([*options][:25], 'or')}." if options else ""


def word(text: str, words: Iterable[str], what: str, fix: str = "") -> str:
    """The one of those words that the text means, as `pick` finds it."""
    return pick(text, {each: each for each in words}, what, fix)
