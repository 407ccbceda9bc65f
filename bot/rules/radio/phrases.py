"""The announcer's stock of phrases.

{a} does it and {t} has it done to them. {s} and {es} end a verb, unless {a} is a squad or a gang.
"""

from bot.engine.markup import bold
from bot.engine.pieces import Piece
from bot.engine.story import voice
from bot.rules.radio.pieces import Squad
from bot.rules.radio.sheet import Person

HITS = {
    "pistol": ("{a} plug{s} {t}", "{a} put{s} a bullet in {t}", "{a} drill{s} {t}"),
    "rifle": ("{a} put{s} a round into {t}", "{a} drill{s} {t}"),
    "machine gun": ("{a} rake{s} {t} with bullets", "{a} riddle{s} {t}"),
    "cannon": ("{a} shell{s} {t}", "{a} land{s} a shell on {t}"),
    "grenade": ("{a} lob{s} a grenade at {t}", "{a} blast{s} {t} with a grenade"),
    "knife": ("{a} stab{s} {t}", "{a} knife{s} {t}"),
    "sword": ("{a} slash{es} {t}", "{a} skewer{s} {t}"),
    "club": ("{a} club{s} {t}", "{a} wallop{s} {t}"),
    "fist": ("{a} sock{s} {t}", "{a} land{s} a punch on {t}"),
    "ram": ("{a} ram{s} {t}", "{a} slam{s} into {t}", "{a} sideswipe{s} {t}"),
}
OTHER_HITS = ("{a} hit{s} {t} with the {weapon}", "{a} turn{s} the {weapon} on {t}")
MISSES = {
    "shot": ("{a} fire{s} wide of {t}.", "{a} fire{s} at {t}, and miss{es}!", "{a} miss{es} {t}."),
    "blow": ("{a} swing{s} at {t}, and miss{es}.", "{a} lunge{s} past {t}!"),
    "ram": ("{a} swerve{s} at {t}, and miss{es}.", "{a} fail{s} to ram {t}."),
    "mixed": ("{a} throw{s} everything at {t}, and miss{es}.",),
}

# These follow a driver's name, and may share a sentence.
RECKLESS = {
    "foot": ("run{s} flat out", "put{s} on a spurt"),
    "land": ("floor{s} it", "stand{s} on the pedal"),
    "water": ("open{s} the throttle",),
    "air": ("open{s} the throttle", "dive{s} at full power"),
    "undersea": ("go{es} full ahead",),
    "space": ("fire{s} every rocket",),
}
COMPLICATIONS = {
    "foot": ("stumble{s}", "lose{s} a shoe", "catch{es} a sleeve"),
    "land": ("skid{s} wildly", "miss{es} a gear", "clip{s} the verge"),
    "water": ("ship{s} a wave", "foul{s} a line", "lose{s} way in the spray"),
    "air": ("hit{s} an air pocket", "nearly stall{s}", "lose{s} the horizon"),
    "undersea": ("spring{s} a leak", "scrape{s} the bottom", "lose{s} trim"),
    "space": ("start{s} to tumble", "blow{s} a fuse", "drift{s} off course"),
}
BETTER_LINE = ("take{s} the better line", "gain{s} the upper hand", "steal{s} the advantage")

CRASHES = {
    "land": ("{a} crashes!", "{a} crashes in a shower of glass!"),
    "water": ("{a} founders!",),
    "air": ("{a} is going down!",),
    "undersea": ("{a} is flooding!",),
    "space": ("{a} is breaking up!",),
}
COVER = ("{a} dive{s} for cover.", "{a} duck{s} into cover.")
KNOCKED_OUT = ("{a} is out cold!", "{a} drops, out cold!")


def is_many(piece: Piece) -> bool:
    return isinstance(piece, Squad) or (isinstance(piece, Person) and bool(piece.heads))


def say(phrases: str | tuple[str, ...], who: Piece, *moment: int, **words: object) -> str:
    phrase = phrases if isinstance(phrases, str) else voice(phrases, who.id, *moment)
    endings = {"s": "", "es": "", "is": "are"} if is_many(who) else {"s": "s", "es": "es", "is": "is"}
    return phrase.format(a=bold(who.name), **endings, **words)
