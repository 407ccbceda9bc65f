"""A seeded fight on the bare engine, played by someone who presses any legal button."""

import random

from bot.engine.dice import Dice
from bot.engine.lines import OPEN
from bot.engine.play import BREATHER, Play
from bot.engine.refusal import Refusal
from bot.store import formats
from tests.rules.every.kits import KITS

MOST_PRESSES = 3000
VALUES = ("0", "1", "3", "-7", "12", "true", "false", "IV", "none", "knife", "dagger V", "plate", "boxing +2")


class Bout:
    def __init__(self, ruleset, seed):
        self.ruleset, self.kit = ruleset, KITS[ruleset.name]
        self.source, self.dice = random.Random(seed), random.Random(f"dice {seed}")
        self.state, self.story = ruleset.state(rules=self.kit.house_rules(self.source)), []
        self.state.setup.autopilot = self.source.random() < 0.6
        play = self.play()
        for side in ["villains", *self.source.choices(["villains", "heroes", "police"], k=self.source.randint(0, 2))]:
            self.kit.add_npcs(play, self.source, f"Extra {self.state.last_id}", side)
        for _ in range(self.source.randint(1, 3)):
            self.add_player(play)
        play.begin()
        self.finish(play)

    def play(self):
        return Play(self.ruleset, self.state, Dice(source=self.dice))

    def add_player(self, play):
        fighter = self.ruleset.create()
        fighter.name, fighter.character = f"Player {self.state.last_id}", self.state.last_id + 1
        self.kit.add_player(play, self.source, fighter)

    def finish(self, play):
        play.run()
        self.story += OPEN.story(play.lines()) + OPEN.board(self.ruleset.board(self.state))

    def reload(self):
        self.state = formats.unpack(self.ruleset.state, formats.pack(self.state))

    def presses(self):
        """Yields before each press, and at the end."""
        for _ in range(MOST_PRESSES):
            yield
            if self.state.outcome:
                return
            self.press()
        raise AssertionError("the fight did not end")

    def press(self):
        play = self.play()
        if prompts := play.prompts():
            prompt = self.source.choice(prompts)
            target = self.source.choice(prompt.targets).piece.id if prompt.targets else 0
            options = [option for option in prompt.options if option.reaches(target)]
            (option,) = self.source.choices(options, [4 if option.main else 1 for option in options])
            answer = prompt.choose(option.key, target)._replace(by="player")
            if option.several:
                ticked = self.source.sample([*option.aims], self.source.randint(1, len(option.aims)))
                answer = answer._replace(targets=tuple(ticked))
            play.answer(prompt, answer)
        elif self.state.agenda:
            assert self.state.agenda[0].name == BREATHER, "stuck: nothing to press"
        else:
            self.state.pressed = True
        self.finish(play)

    def overrule(self):
        """One of the GM's commands, or a latecomer. Says whether it was accepted."""
        rules, source, play, before = self.ruleset, self.source, self.play(), formats.pack(self.state)
        piece = source.choice([*self.state.pieces()])
        commands = [
            lambda: rules.damage(play, piece, source.randint(1, 15), source.choice(rules.damage_kinds)),
            lambda: rules.heal(play, piece, source.choice([None, 1, 5])),
            lambda: rules.set(play, piece, source.choice(rules.fields(piece)), source.choice(VALUES)),
            lambda: self.kit.meddle(play, source),
            lambda: rules.remove(play, piece),
            lambda: self.add_player(play),
        ]
        try:
            source.choices(commands, [3, 3, 5, 4, 1, 1])[0]()
        except Refusal:
            self.state = formats.unpack(rules.state, before)
            return False
        rules.settle(play)
        self.finish(play)
        return True
