"""A fight on the bare engine, played with exactly the dice that a test names.

    fight = Fight(DRONES)
    fight.join("Fred", {"vim": 2}, weapon="crowbar")
    fight.command("npc", name="Bill")
    fight.begin()
    fight.answer("Fred", "strike", dice="5 4")
    assert fight["Bill"].condition.vim == -3

Every change takes `dice`, and fails unless it rolls all of those and no others. Like the bot, it loads the saved
state, plays on until someone must be asked, words what happened, and saves. A refused change saves nothing.
"""

from dataclasses import dataclass

from bot.engine.dice import Dice, add_up
from bot.engine.lines import OPEN
from bot.engine.pieces import Status
from bot.engine.play import Play
from bot.store import formats


@dataclass
class Happened:
    """What one change gave rise to."""

    events: list
    rolls: list
    story: str  # for tests whose subject is the wording

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def one(self, kind):
        (event,) = self.all(kind)
        return event

    def roll(self, why):
        """The first roll made for that reason."""
        return next(roll for roll in self.rolls if roll.why == why)

    def sums(self, why):
        """Each roll made for that reason, as the dice, what was added, and the total: (10, {"pistol": 3}, 13)."""
        return [
            (roll.total, {name: amount for name, amount in roll.terms if amount}, roll.total + add_up(roll.terms))
            for roll in self.rolls
            if roll.why == why
        ]


class Fight:
    def __init__(self, ruleset, autopilot=True, **house_rules):
        self.ruleset = ruleset
        state = ruleset.state(rules=ruleset.house_rules(**house_rules))
        state.setup.autopilot = autopilot
        self.saved = formats.pack(state)

    # Looking

    @property
    def state(self):
        return formats.unpack(self.ruleset.state, self.saved)

    def __getitem__(self, name):
        return self.state.find(name)

    def conditions(self, name):
        return [status.name for status in self[name].statuses]

    def prompts(self):
        return {prompt.name: prompt for prompt in Play(self.ruleset, self.state, Dice()).prompts()}

    def asked(self):
        return list(self.prompts())

    def chances(self, who=None, at=None):
        """The chance of each option that reaches the target, by key. By default the first prompt and its own target."""
        prompt = self.prompts()[who or self.asked()[0]]
        target = self.target(prompt, at)
        return {self.key(option): option.chance_against(target) for option in prompt.options if option.reaches(target)}

    def offers(self, who=None, at=None):
        return list(self.chances(who, at))

    def percent(self, key):
        return round(100 * self.chances()[key])

    def target(self, prompt, at):
        return self[at].id if at else prompt.likeliest

    def key(self, option):
        """An option's key, with a name in place of an ally's id: "aid@Vera"."""
        action, _, ally = option.key.partition("@")
        return f"{action}@{self.state.fighters[int(ally)].name}" if ally else action

    # Playing

    def change(self, action, dice="", by_press=False):
        """Calls `action` with the play, and plays on."""
        play = Play(self.ruleset, self.state, Dice(int(each) for each in dice.split()))
        action(play)
        play.notice_wounds()
        if play.state.begun and not play.state.outcome:
            if not by_press:
                self.ruleset.settle(play)
            play.run()
        rolled = [f"{roll.why} {roll}" for roll in play.dice.rolls]
        assert not any(roll.faces for roll in play.dice.rolls), f"a roll had no entered dice that fit: {rolled}"
        assert not play.dice.entered, f"{play.dice.entered} left over after {rolled}"
        story = "\n".join(OPEN.story(play.lines()))
        self.ruleset.board(play.state)
        self.saved = formats.pack(play.state)
        return Happened(play.events, play.dice.rolls, story)

    def do(self, function, *arguments, dice="", **options):
        """Calls one of the ruleset's functions that take the play first."""
        return self.change(lambda play: function(play, *arguments, **options), dice)

    def command(self, command, /, **options):
        return self.do(self.ruleset.commands[command], **options)

    def join(self, name, sheet=None, **options):
        """Brings in a player's character, whose sheet is as typed in the ruleset's `character` command."""
        fighter = self.ruleset.create()
        fighter.name = name
        fighter.character = self.state.last_id + 1
        self.ruleset.edit(fighter, sheet or {})
        return self.do(self.ruleset.join, fighter, **options)

    def begin(self, dice=""):
        return self.do(Play.begin, dice=dice)

    def answer(self, who, key, dice="", at=None, **more):
        """Answers the prompt of that name. `more` is any other field of an Answer, such as `skill`."""
        assert who in self.asked(), f"{who} is not among those asked: {self.asked()}"
        prompt = self.prompts()[who]
        keys = {self.key(option): option.key for option in prompt.options}
        assert key in keys, f"{key} is not among {who}'s options: {list(keys)}"
        answer = prompt.choose(keys[key], self.target(prompt, at))._replace(by="player", **more)
        return self.change(lambda play: play.answer(prompt, answer), dice, by_press=True)

    def play_on(self, dice=""):
        """The GM's button for a fight that waits: over a ruling, in a long round, or for the next round."""

        def resume(play):
            play.state.rulings = []
            if not play.state.agenda:
                play.state.pressed = True

        assert not self.asked()
        return self.change(resume, dice, by_press=True)

    def take_up(self, sequel="", dice=""):
        outcome = self.state.outcome
        assert sequel in outcome.sequels if sequel else outcome.sequel
        return self.do(Play.take_up, sequel, dice=dice)

    # The GM's overrides

    def override(self, function, who, *arguments, dice="", **options):
        """Calls one of the ruleset's functions that take the play and then a piece."""
        return self.change(lambda play: function(play, play.state.find(who), *arguments, **options), dice)

    def damage(self, who, amount, kind=None, dice=""):
        return self.override(self.ruleset.damage, who, amount, kind or self.ruleset.damage_kinds[0], dice=dice)

    def heal(self, who, amount=None):
        return self.override(self.ruleset.heal, who, amount)

    def set(self, who, field, value):
        return self.override(self.ruleset.set, who, field, value)

    def remove(self, who, dice=""):
        return self.override(self.ruleset.remove, who, dice=dice)

    def condition(self, who, name, dice="", **numbers):
        def give(play, piece):
            for taker in play.state.condition_takers(piece):
                taker.gain(Status(name=name, **numbers))

        return self.override(give, who, dice=dice)

    def end_condition(self, who, name):
        return self.override(lambda _, piece: piece.lose(name), who)

    def modifier(self, who, amount, reason):
        """Gives a modifier for this round, or between rounds for the next."""

        def give(play, piece):
            last_round = play.state.round + (not play.state.agenda)
            for fighter in play.state.members(piece):
                fighter.gain_modifier(reason, amount, last_round)

        return self.override(give, who)

    def autopilot(self, *names):
        def hand_over(play):
            for name in names:
                play.state.find(name).autopilot = True

        return self.change(hand_over)
