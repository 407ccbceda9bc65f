"""The announcer's stock of phrases.

{a} does it and {t} has it done to them. {s} and {es} end a verb, unless {a} is a squad or a gang.
"""

from bot.engine.markup import bold
from bot.engine.pieces import Piece
from bot.engine.story import voice
from bot.rules.radio.pieces import Squad
from bot.rules.radio.sheet import Person

HITS = {
    "pistol": ("{a} plug{s} {t}", "{a} put{s} a bullet in {t}", "{a} draw{s}, and drill{s} {t}"),
    "rifle": ("{a} put{s} a rifle round into {t}", "{a} take{s} aim, and drill{s} {t}"),
    "machine gun": ("{a} rake{s} {t} with bullets", "{a} riddle{s} {t}"),
    "cannon": ("{a} shell{s} {t}", "{a} land{s} a shell on {t}"),
    "grenade": ("{a} lob{s} a grenade at {t}", "{a} blast{s} {t} with a grenade"),
    "knife": ("{a} stab{s} {t}", "A blade flashes! {a} cut{s} {t}"),
    "sword": ("{a} slash{es} {t}", "{a} lunge{s}, and skewer{s} {t}"),
    "club": ("{a} club{s} {t}", "{a} fetch{es} {t} a crack"),
    "fist": ("{a} sock{s} {t}", "{a} land{s} a punch on {t}"),
    "ram": ("{a} ram{s} {t}", "{a} slam{s} into {t}", "{a} sideswipe{s} {t}"),
}
OTHER_HITS = ("{a} hit{s} {t} with the {weapon}", "{a} turn{s} the {weapon} on {t}")
SHOTS_WIDE = ("{a} fire{s} wide of {t}.", "{a} miss{es} {t} by a hair!", "{a} shoot{s} at {t}, and miss{es}.")
SWINGS_WIDE = ("{a} swing{s} at {t}, and miss{es}.", "{a} miss{es} {t} by a whisker!")
RAMS_WIDE = ("{a} swerve{s} at {t}, and miss{es}.", "{a} just fail{s} to ram {t}.")

RECKLESS = {
    "foot": ("{a} run{s} flat out!", "{a} put{s} on a spurt!"),
    "land": ("{a} floor{s} it!", "{a} stand{s} on the pedal!"),
    "water": ("{a} open{s} the throttle!",),
    "air": ("{a} open{s} the throttle!", "{a} dive{s} at full power!"),
    "undersea": ("{a} go{es} full ahead!",),
    "space": ("{a} fire{s} every rocket!",),
}
ESCAPING = ("{a} make{s} a break for it!",)
COMPLICATIONS = {
    "foot": ("{a} stumble{s}.", "{a} slip{s} on the wet stones.", "{a} catch{es} a sleeve."),
    "land": ("{a} skid{s}, tyres screaming.", "{a} miss{es} a gear.", "{a} clip{s} the verge."),
    "water": ("{a} ship{s} a wave.", "{a} foul{s} a line.", "{a} lose{s} way in the spray."),
    "air": ("{a} hit{s} an air pocket.", "{a} nearly stall{s}.", "{a} lose{s} the horizon."),
    "undersea": ("{a} spring{s} a leak.", "{a} scrape{s} the bottom.", "{a} lose{s} trim."),
    "space": ("{a} start{s} to tumble.", "{a} blow{s} a fuse.", "{a} drift{s} off course."),
}
BETTER_LINE = ("{a} take{s} the better line.", "{a} gain{s} the upper hand.", "{a} steal{s} the advantage.")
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
