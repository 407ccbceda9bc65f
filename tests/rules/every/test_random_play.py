from bot.rules import RULESETS
from tests.rules.every.bout import Bout
from tests.rules.every.kits import KITS, every_ruleset

SEEDS = range(20)


def check(bout):
    state, play = bout.state, bout.play()
    bout.kit.check(state)
    for fighter in state.fighters.values():
        bout.ruleset.check(fighter)
    if state.outcome and not state.outcome.sequel:
        assert bout.kit.sides_left(state) == {state.outcome.winner} - {""}
    for prompt in play.prompts():
        assert bout.kit.may_be_asked(state, prompt.fighter)
        assert all(target.piece.side != prompt.fighter.side for target in prompt.targets)
        assert len({option.key for option in prompt.options}) == len(prompt.options)


def test_every_ruleset_has_a_kit():
    assert KITS.keys() == RULESETS.keys()


@every_ruleset
def test_random_fights_end_keep_the_rules_and_heal_no_one_by_accident(ruleset):
    winners = set()
    for seed in SEEDS:
        bout, harm = Bout(ruleset, seed), {}
        for _ in bout.presses():
            check(bout)
            for fighter in bout.state.fighters.values():
                assert fighter.harm >= harm.get(fighter.id, 0) or bout.kit.may_be_healed(bout.state, fighter), seed
                harm[fighter.id] = fighter.harm
        winners.add(bout.state.outcome.winner)
    assert {"heroes", "villains"} <= winners


@every_ruleset
def test_so_do_fights_that_the_gm_meddles_in(ruleset):
    accepted = 0
    for seed in SEEDS:
        bout, budget = Bout(ruleset, seed), 25
        for _ in bout.presses():
            while budget and not bout.state.outcome and bout.source.random() < 0.5:
                accepted, budget = accepted + bout.overrule(), budget - 1
                check(bout)
            check(bout)
    assert accepted > len(SEEDS)


@every_ruleset
def test_reloading_after_every_press_changes_nothing(ruleset):
    for seed in SEEDS[:8]:
        kept, reloaded = Bout(ruleset, seed), Bout(ruleset, seed)
        for _ in zip(kept.presses(), reloaded.presses(), strict=True):
            reloaded.reload()
            assert reloaded.state == kept.state, seed
        assert reloaded.story == kept.story, seed


@every_ruleset
def test_autopilots_answer_and_a_skip_are_always_among_the_buttons(ruleset):
    for seed in SEEDS:
        bout = Bout(ruleset, f"autopilot {seed}")
        bout.state.setup.autopilot = False
        for press, _ in enumerate(bout.presses()):
            if press in (3, 6, 9) and not bout.state.outcome:
                bout.overrule()
            play = bout.play()
            for prompt in play.prompts():
                answer = play.question.autopilot(bout.state, prompt.fighter)
                legal = {option.key for option in prompt.options if option.reaches(answer.target)}
                assert {answer.option, play.question.skip} <= legal, seed
