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
4. When you are pinged, press a button, or **Other** to try anything else. **?** explains your choices.
5. Wounds heal as time passes, and I tell you. `/gm undo` takes back any mistake.
For a game that is not named here, `/any start` runs it from its characters' sheets.""",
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
- With no scenario, press **Add** for foes. `/fight odds` says if it is fair.
- `/fight lock` stops people joining. `/fight begin` and `/fight end` do as they say, and `/gm skip` moves play on.
- **GM**, on every board, opens your private panel: undo, pause, skip, end, damage, and the NPCs' sheets.
- You may press anyone's button. `/gm damage`, `/gm heal`, `/gm set` and `/gm remove` overrule the rest.
- Name several at once with commas, a side, `every Waiter` or `party`.
- When a player tries something under **Other**, play waits for your ruling. `/gm condition` and `/gm modifier` \
apply it.
- `/gm undo` takes back up to 50 steps, and `/gm dice` enters real dice or the results that you want.
- `/check` calls for a skill roll. `/table rule` sets house rules, and `/table show` lists them.
- Other topics have your own foes and episodes, secret preparation, returning villains and deadlines.""",
    "foes and episodes": """\
### Your own foes and episodes
- **Add**, or `/fight add`, copies a foe from the shelf, from your cast or from this fight.
- Your game's `npc` command makes one from nothing.
- `/fight save` keeps this set-up as a scenario, with a `story` and ready-made `parts` if you like.
- `/fight export` gives it to you as a file, to edit as text or give to a friend.
- `/fight import` takes such a file in. A `recurring` NPC comes from your cast, as they now are.""",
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


# Words that lead to a topic, beside its name and the commands and buttons that it names
ALSO = {
    "first fight": "start begin hint",
    "characters": "sheet skill",
    "gm": "undo override ruling surrender house rule real dice",
    "campaign": "draft hidden secret villain reinforcement",
    "foes and episodes": "share scenario file shelf monster enemy npc stock copy",
    "play by post": "slow async",
    "healing": "wound rest time reminder",
    "dice": "advantage disadvantage explode reroll notation",
    "privacy": "data store erase delete",
}


def words_of(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w{2,}", typed.key(text))}


def find(text: str) -> str:
    """The topic of that name, or else the one that is about all of those words. Its prose does not count."""
    if typed.matching(text, TOPICS):
        return typed.word(text, TOPICS, "help topic")
    wanted = words_of(text)
    mentions = {}
    for topic, page in TOPICS.items():
        names = [*re.findall(r"`[^`]+`|\*\*[^*]+\*\*", page), ALSO.get(topic, "")]
        if wanted and wanted <= words_of(" ".join(names)):
            mentions[topic] = sum(bool(wanted & words_of(name)) for name in names)
    if not mentions:
        return typed.word(text, TOPICS, "help topic")
    return max(mentions, key=mentions.__getitem__)


def explain(_: Call, topic: str | None) -> Reply:
    text = TOPICS[find(topic or "first fight")]
    return Reply([*map(raw, f"{text}\n".split("\n")), small(f"More with /help topic: {', '.join(TOPICS)}.")])
