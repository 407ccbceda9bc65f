"""The announcer's wordings for all but attacks. engine/story.py explains the slots.

Those for a medium must suit anything that travels in it: on land, a bicycle or a tank.
"""

# These follow a driver's name, and may share a sentence.
RECKLESS = {
    "foot": (
        "run{s} flat out",
        "put{s} on a spurt",
        "break{s} into a sprint",
        "go{es} hell for leather",
        "tear{s} along blindly",
        "pelt{s} headlong",
    ),
    "land": (
        "go{es} flat out",
        "forget{s} the brakes",
        "drive{s} like a fiend",
        "throw{s} caution to the wind",
        "pile{s} on the speed",
        "go{es} hell for leather",
        "cut{s} every corner",
        "drive{s} as if there were no tomorrow",
    ),
    "water": (
        "go{es} full ahead",
        "send{s} the spray flying",
        "pile{s} on the knots",
        "cut{s} straight through the swell",
        "damn{s} the shoals",
        "throw{s} caution overboard",
    ),
    "air": (
        "open{s} the throttle",
        "dive{s} at full power",
        "push{es} the needle into the red",
        "hurtle{s} through the sky",
        "bank{s} hard and fast",
        "throw{s} caution to the wind",
    ),
    "undersea": (
        "go{es} full ahead",
        "dive{s} steep and fast",
        "run{s} the motors hot",
        "ignore{s} the pressure gauge",
        "ring{s} for flank speed",
        "plunge{s} on blind",
    ),
    "space": (
        "fire{s} every rocket",
        "go{es} to full burn",
        "override{s} the safety cut-outs",
        "pour{s} on the thrust",
        "run{s} the tubes white-hot",
        "ignore{s} the warning lamps",
    ),
}
COMPLICATIONS = {
    "foot": (
        "stumble{s}",
        "lose{s} a shoe",
        "catch{es} a sleeve",
        "get{s} a stitch",
        "take{s} a wrong turn",
        "slip{s} and flounder{s}",
        "pull{s} up for breath",
        "turn{s} an ankle",
    ),
    "land": (
        "skid{s} wildly",
        "miss{es} a gear",
        "clip{s} the verge",
        "hit{s} a pothole",
        "take{s} a bend too wide",
        "brake{s} too late",
        "slew{s} sideways",
        "misread{s} the road",
        "bounce{s} over a rut",
        "swerve{s} the wrong way",
    ),
    "water": (
        "ship{s} a wave",
        "foul{s} a line",
        "lose{s} way in the spray",
        "wallow{s} in a trough",
        "touch{es} bottom",
        "heel{s} over alarmingly",
        "misread{s} the current",
        "swing{s} broadside on",
    ),
    "air": (
        "hit{s} an air pocket",
        "nearly stall{s}",
        "lose{s} the horizon",
        "blunder{s} into cloud",
        "slip{s} sideways",
        "bank{s} too steeply",
        "{is} caught by a crosswind",
        "lose{s} height",
    ),
    "undersea": (
        "spring{s} a leak",
        "scrape{s} the bottom",
        "lose{s} trim",
        "blow{s} the wrong tank",
        "stir{s} up a cloud of silt",
        "{is} caught by a current",
        "jam{s} a hydroplane",
        "misread{s} the depth gauge",
    ),
    "space": (
        "start{s} to tumble",
        "blow{s} a fuse",
        "drift{s} off course",
        "misfire{s} a rocket",
        "lose{s} the guide star",
        "overshoot{s} a turn",
        "jam{s} a gyroscope",
        "{is} dazzled by the sun",
    ),
}
# A driver's best stunt is rolled in any vehicle, so only the small print names it.
STUNTS = (
    "pull{s} off a stunt",
    "show{s} how it is done",
    "bring{s} off a daring trick",
    "add{s} a flourish",
    "play{s} to the gallery",
    "make{s} it look easy",
    "thread{s} the needle",
    "cut{s} a dash",
)
BETTER_LINE = (
    "take{s} the better line",
    "gain{s} the upper hand",
    "steal{s} the advantage",
    "slip{s} into the better position",
    "win{s} the jockeying",
    "get{s} the angle",
    "work{s} round into position",
    "find{s} an opening",
    "{is} the better placed",
    "seize{s} the best position",
)
BREAKS = (
    "make{s} a break for it",
    "look{s} for a way out",
    "turn{s} to run",
    "{has} had enough, and run{s}",
)
LOSING_CONTROL = (
    "lose{s} control",
    "get{s} it horribly wrong",
    "can't hold it",
    "fight{s} for control, and lose{s}",
)

# Whole sentences.
LEVEL = (
    "Neck and neck!",
    "Nothing to choose between them!",
    "No one gives an inch!",
    "It is anyone's game!",
)
STEADY = (
    "{who} hold{s} steady.",
    "{who} keep{s} a cool head.",
    "{who} stay{s} on course.",
    "{who} press{es} on.",
)
GAPS = (
    "The gap is {gap}.",
    "{gap} places in it!",
    "The lead stands at {gap}.",
    "That leaves {gap} places between them.",
    "They are {gap} places apart.",
    "The pursuit is {gap} behind.",
)
CRASHES = {
    "land": (
        "{who} crashes!",
        "{who} spins, and crashes to a stop!",
        "{who} overturns with a shriek of metal!",
        "{who} goes over and over, and lies still!",
        "{who} slews round, and is wrecked!",
        "{who} ends up a heap of scrap!",
        "{who} ploughs to a halt, wrecked!",
        "That is the end of the road for {who}: a total wreck!",
    ),
    "water": (
        "{who} founders!",
        "{who} capsizes!",
        "{who} is holed, and going under!",
        "{who} rolls over, and sinks!",
        "{who} goes down by the stern!",
        "{who} breaks up in the swell!",
        "{who} is swamped, and sinks!",
        "The water closes over {who}!",
    ),
    "air": (
        "{who} is going down!",
        "{who} drops out of the sky!",
        "{who} spirals down, trailing smoke!",
        "{who} tips into a last dive!",
        "{who} is coming apart in mid-air!",
        "{who} falls like a stone!",
        "{who} bursts into flame, and plunges!",
        "Mayday! {who} is falling!",
    ),
    "undersea": (
        "{who} is flooding!",
        "{who} splits a seam, and the sea pours in!",
        "{who} is sinking into the black!",
        "{who} buckles under the pressure!",
        "{who} goes down in a storm of bubbles!",
        "{who} is holed, and filling fast!",
        "{who} groans, and gives way!",
        "The lights go out in {who}: the hull is breached!",
    ),
    "space": (
        "{who} is breaking up!",
        "{who} is holed, and losing air!",
        "{who} tumbles away, a wreck!",
        "{who} splits from nose to tail!",
        "{who} comes apart without a sound!",
        "{who} flares, and goes dark!",
        "{who} is blowing up, piece by piece!",
        "Red alert! {who} is finished!",
    ),
}
STOPS = {
    "land": "{who} rolls to a halt.",
    "water": "{who} heaves to.",
    "air": "{who} breaks off, and glides down.",
    "undersea": "{who} stops engines.",
    "space": "{who} cuts the rockets, and drifts.",
}
BAILING_MARKS = {"air": "🪂", "undersea": "🤿", "space": "🧑‍🚀"}
BAIL_OUTS = (
    "{who} bails out, and is safe!",
    "{who} gets clear with a second to spare!",
    "{who} scrambles out, and lives to tell it!",
    "{who} is out in the nick of time!",
)
DEATHS = (
    "{who} fails to bail out, and is dead.",
    "{who} is too late getting clear, and is dead.",
    "{who} does not make it, and is dead.",
    "There is no way out for {who}, who is dead.",
)
KNOCKED_OUT = (
    "{who} is out cold!",
    "{who} drops, out cold!",
    "{who} slumps, senseless!",
    "{who} crumples, and is out!",
    "Lights out for {who}!",
    "{who} goes limp, and is out!",
    "{who} keels over, out cold!",
    "Everything goes black for {who}!",
)
BEATEN = (
    "{who} {is} beaten!",
    "{who} {is} finished!",
    "That is the last of {who}!",
    "{who} {has} no fight left!",
)
POOL_LOSSES = (
    "{who} take{s} {lost}.",
    "That costs {who} {lost}.",
    "{who} {is} thrown about, for {lost}.",
    "{who} pay{s} for it with {lost}.",
    "It is {lost} off the pool for {who}.",
    "{who} come{s} out of it {lost} the worse.",
)
THINNED = (
    "{who} lose{s} {number}!",
    "Cross off {number} of {who}!",
    "That accounts for {number} of {who}!",
    "{who} {is} {number} fewer!",
)
COVER = (
    "{who} dive{s} for cover.",
    "{who} duck{s} into cover.",
    "{who} scramble{s} behind cover.",
    "{who} drop{s} out of the line of attack.",
    "{who} find{s} something solid to get behind.",
    "{who} keep{s} low, in cover.",
    "{who} dart{s} into shelter.",
    "{who} take{s} cover, and none too soon.",
)
FLIGHTS = (
    "{who} turn{s} to flee!",
    "{who} make{s} a run for it!",
    "{who} look{s} for the way out!",
    "{who} bolt{s}!",
)
GETAWAYS = (
    "{who} get{s} away!",
    "{who} {is} gone, clean away!",
    "{who} give{s} them the slip, and get{s} away!",
    "{who} get{s} away without a backward glance!",
)
BOARDINGS = (
    "{who} leaps, and lands aboard {foe}!",
    "{who} springs across the gap, and is aboard {foe}!",
    "{who} jumps for it, and clambers aboard {foe}!",
    "Hold your breath! {who} leaps aboard {foe}!",
)
SLIPS = (
    "{who} leaps for {foe}, slips, and scrambles back.",
    "{who} loses hold of {foe}, and barely gets back.",
    "{who} mistimes the leap to {foe}, and clings on.",
    "{who} jumps short of {foe}, and climbs back.",
)
AID = (
    "{who} patches {patient} up",
    "{who} binds up {patient}",
    "{who} gets a dressing on {patient}",
    "{who} tends to {patient} with steady hands",
)
OWN_AID = (
    "{who} ties a quick bandage",
    "{who} stops to bind a wound",
    "{who} claps on a dressing",
    "{who} makes do with a handkerchief",
)
