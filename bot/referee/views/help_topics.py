"""What /help says."""

import re

from bot.engine import typed
from bot.engine.markup import listed, raw, small
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.rules import REGISTERED

STARTS = listed((f"`/{ruleset.name} start`" for ruleset in REGISTERED), "or")

TOPICS = {
    "first fight": f"""\
### A first fight
1. The GM types {STARTS}, and picks a `scenario`.
2. Players press **Join**, and take a ready-made character, their own, or a new one.
3. The GM presses **Begin**.
4. When you are pinged, press a button, or **Other** to try anything else. I roll, and keep the score.
5. Wounds heal as time passes, and I tell you. `/gm undo` takes back any mistake.""",
    **{ruleset.name: f"### {ruleset.title}\n{ruleset.brief}" for ruleset in REGISTERED},
    "characters": """\
### Characters
- Make one with **New character**, under **Join**, or with your game's `character` command. Skills can have any names.
- `/character show` gives the sheet, with **Edit** under it. `/character list` shows all of yours.
- `/character rename` keeps wounds and fights, and `/character delete` retires one.
- `/character export` and `/character import` carry one to another server.
- `/check` rolls a skill at any time, alone or `against` someone.
- `/fight act` tries something that has no button, as **Other** does.
- `/fight autopilot` plays for you while you are away, and `/fight leave` takes you out of a fight.""",
    "gm": """\
### Running a game
- Starting a fight makes you the GM of that channel and its threads. `/table gm` appoints another. \
A server manager can keep this to one role with `/server gm-role`.
- With no scenario, add foes with your game's `npc` command. `/fight odds` says if it is fair; `/fight save` keeps it.
- `/fight lock` stops people joining. `/fight begin` and `/fight end` do as they say, and `/gm skip` moves play on.
- **GM**, on every board, opens your private panel: undo, pause, skip, end, damage, and the NPCs' sheets.
- You may press anyone's button. `/gm damage`, `/gm heal`, `/gm set` and `/gm remove` overrule the rest.
- Name several at once with commas, a side, `every Waiter` or `party`.
- When a player tries something under **Other**, play waits for your ruling. `/gm condition` and `/gm modifier` \
apply it.
- `/gm undo` takes back up to 50 steps, and `/gm dice` enters real dice or the results that you want.
- `/check` calls for a skill roll. `/table rule` sets house rules, and `/table show` lists them.
- The topics `campaign` and `play by post` have secret preparation, returning villains and deadlines.""",
    "campaign": """\
### A campaign
- Start with `draft:True` to prepare a fight in secret, and post it with `/fight reveal`.
- Start with `hidden:True` to keep the NPCs' figures from the players.
- `/gm reserve` holds reinforcements off the board until a later round.
- `/cast keep` keeps a villain or a vehicle, wounds and all, and `/cast bring` brings them into another fight.
- `/cast list` shows your cast, and `/cast drop` lets one go.
- `/fight log` has the story of each of this table's last 25 episodes.""",
    "play by post": """\
### Play by post
- `/gm deadline` nudges a slow player, and then lets autopilot answer. All who have a turn coming share the time.
- **Plan ahead** or `/fight plan` lets you pick your next choice in private. It is played when your turn comes.
- `/gm pause` holds a fight and its deadline until `/gm resume`. `/fight status` posts the board again.""",
    "healing": """\
### Healing
- Wounds stay after a fight, and heal by that game's rules on the table's game clock. No one heals during a fight.
- `/recovery status` says when you will be whole. `/recovery reminders` chooses how you are told.
- The GM skips time with `/recovery advance`, speeds or stops it with `/recovery clock`, and makes everyone whole \
with `/recovery reset`.""",
    "dice": """\
### Dice
- `/roll` takes `2d6+3`, `d%`, `4d6kh3` (keep the highest 3), `1d6e6` (explode on 6) and `2d6ro1` (reroll 1s once).
- `1d20+5 adv` rolls with advantage and `dis` with disadvantage. `6d10t7` counts successes of 7 or more.
- `6#4d6kh3` rolls six times, and `1d20; 2d6` makes two rolls.
- Words label the dice, as in `1d8 blade + 2d6 flame`. Anything after `#` is a comment.""",
    "privacy": """\
### What I store
Your Discord id, your characters and your choice of reminders; and each table's fights, cast and last 25 logs. \
I cannot read your messages. `/forget-me` erases what is yours, and `/server forget` all of a server's.""",
}


def find(text: str) -> str:
    """The topic of that name, or else the one that says most about those words."""
    words = [word.removesuffix("s") for word in re.findall(r"\w{3,}", typed.key(text))[:10]]

    def mentions(topic: str) -> tuple[int, int]:
        counts = [len(re.findall(rf"\b{word}", typed.key(TOPICS[topic]))) for word in words]
        return sum(map(bool, counts)), sum(counts)

    best = max(TOPICS, key=mentions)
    if typed.matching(text, TOPICS) or 2 * mentions(best)[0] <= len(words):
        return typed.word(text, TOPICS, "help topic")
    return best


def explain(_: Call, topic: str | None) -> Reply:
    text = TOPICS[find(topic or "first fight")]
    return Reply([*map(raw, f"{text}\n".split("\n")), small(f"More with /help topic: {', '.join(TOPICS)}.")])
