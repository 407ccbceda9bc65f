"""What /help says."""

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
2. Players press **Join**, and take a ready-made character or their own.
3. The GM presses **Begin**.
4. When you are pinged, press a button. I roll, and keep the score.
5. Wounds heal as time passes, and I tell you. `/gm undo` takes back any mistake.""",
    **{ruleset.name: f"### {ruleset.title}\n{ruleset.brief}" for ruleset in REGISTERED},
    "gm": """\
### Running a game
- Starting a fight makes you the GM of that channel and its threads. `/table gm` appoints another.
- With no scenario, add foes with your game's `npc` command. `/fight odds` says if it is fair; `/fight save` keeps it.
- You may press anyone's button. `/gm damage`, `heal`, `set`, `modifier`, `skip` and `remove` overrule the rest.
- `/gm dice` enters real dice, or the results that you want. `/gm undo` takes back up to 50 steps.
- For play by post, `/gm deadline` nudges a slow player, and then lets autopilot answer.""",
    "healing": """\
### Healing
- Wounds stay after a fight, and heal by that game's rules on the table's game clock. No one heals during a fight.
- `/recovery status` says when you will be whole. `/recovery reminders` chooses how you are told.
- The GM skips time with `/recovery advance`, and speeds or stops it with `/recovery clock`.""",
    "dice": """\
### Dice
`/roll` takes `2d6+3`, `4d6kh3` (keep the highest 3), `1d6e6` (explode on 6), `2d6ro1` (reroll 1s once) and \
`1d8 [fire]`. Words after the dice are a comment, and `1d20 adv` or `1d20 dis` rolls the d20 twice.""",
    "privacy": """\
### What I store
Your Discord id, your characters and your choice of reminders; and each channel's last fight, with its log. \
I cannot read your messages. `/forget-me` erases what is yours, and `/server forget` all of a server's.""",
}


def explain(_: Call, topic: str | None) -> Reply:
    text = typed.pick(topic or "first fight", TOPICS, "help topic")
    return Reply([*map(raw, f"{text}\n".split("\n")), small(f"More with /help topic: {', '.join(TOPICS)}.")])
