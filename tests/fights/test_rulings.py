"""Other: the form, and waiting for the GM."""

from tests.table.scenes import HOUR, begun, drones, waiting, who


def conditions(club, name):
    return [each.name for each in club.state().find(name).statuses]


async def test_a_player_says_what_they_try_and_the_gm_rules_with_one_tap(club):
    await who(club)
    await club.ann.does("who character", name="Jill", dex="30", skills="stealth VI")
    await club.ann.does("who join", character="Jill")
    await club.gm.click("Begin")
    before, form = club.dump(), await club.ann.click("Other")
    assert club.dump() == before
    assert any(label.startswith("Stealth · ") for label in form.choices("Skill"))
    assert "200" in await club.refusal(club.ann.fill("Other", What="x" * 201))
    assert "two skills" in await club.refusal(club.ann.fill("Other", {"Or type": "V"}, Skill="Stealth"))
    assert await club.refusal(club.ann.fill("Other", {"Or type": "stealh"}))  # a slip must not cost the bonus
    twin = await club.ann.click("Other")

    await club.restart()
    tried = await club.ann.submit(form, What="duck behind the crates", Skill="Stealth")
    assert "duck behind the crates" in tried.public
    assert (waiting(club), tried.pings) == (["GM"], {club.gm.id})
    assert tried.labels[:7] == ["Continue", "Hidden", "Cover", "Surrender", "Damage", "Heal", "Condition"]
    assert "old" in await club.refusal(club.ann.submit(twin, What="again"))
    assert "GM" in await club.refusal(club.ann.click("Continue"))

    await club.restart()
    assert (await club.gm.click("Hidden")).pings == {club.ann.id}
    assert (conditions(club, "Jill"), waiting(club)) == (["hidden"], ["Jill"])
    await club.gm.does("gm undo")
    assert (conditions(club, "Jill"), waiting(club)) == ([], ["GM"])
    await club.gm.click("Continue")
    assert (conditions(club, "Jill"), waiting(club)) == ([], ["Jill"])

    await club.ann.fill("Other", What="vanish")
    await club.gm.does("gm remove", who="Jill")
    assert waiting(club) == ["Jake"]


async def test_the_house_rule_says_which_attempts_wait(club):
    await begun(club, who)

    async def posted_long_ago():
        message, control = club.ann.button("Other")
        await club.ann.press(message, f"{control.replace('other', 'press')}:other")

    attempts = {
        "words": lambda: club.ann.fill("Other", What="bluff"),
        "none": lambda: club.ann.fill("Other"),
        "command": lambda: club.ann.does("fight act", description="bluff"),
        "old button": posted_long_ago,
    }
    for rule, waits in (("asked", {"words"}), ("always", set(attempts)), ("never", set())):
        await club.gm.slash("table rule", name="rulings", value=rule)
        for name, attempt in attempts.items():
            await attempt()
            assert club.state().find("Jake").spent, name
            assert waiting(club) == (["GM"] if name in waits else ["Jake"]), (rule, name)
            await club.gm.does("gm undo")


async def test_secret_attempts_wait_once_revealed_and_a_deadline_continues(club):
    await begun(club, drones)
    await club.gm.does("gm deadline", time="10h")
    assert "soda" not in (await club.ann.fill("Other", under="Jake", What="the soda siphon")).public
    await club.bob.fill("Other", under="Bert", What="under the table")
    assert waiting(club) == ["GM", "GM"]
    await club.gm.click("Cover")
    assert (conditions(club, "Jake"), waiting(club)) == (["cover"], ["GM"])
    assert (await club.wait(5 * HOUR)).pings == {club.gm.id}
    await club.wait(5 * HOUR)
    assert (club.state().round, club.state().rulings) == (2, [])
    assert not any(each.away for each in club.state().fighters.values())


async def test_surrender_asks_whom_with_the_talkers_enemies_ticked(club):
    await begun(club, who)
    await club.gm.does("who npc", name="Guard", count=30, dex="I")
    await club.ann.fill("Other", What="talk them round")
    await club.refusal(club.ann.click("Surrender"))
    asked = await club.gm.click("Surrender")
    assert [*asked.form["Who"], *asked.form["And"]] == ["Boss", *(f"Guard {number}" for number in range(1, 31))]
    await club.refusal(club.gm.submit(asked, Who=[], And=[]))

    await club.gm.fill("Surrender", Who=["Boss"], And=[])
    assert (conditions(club, "Boss"), conditions(club, "Guard 1"), waiting(club)) == (["surrendered"], [], ["Jake"])
    await club.gm.does("gm undo")
    await club.gm.fill("Surrender")
    assert (club.state().outcome.winner, conditions(club, "Jake")) == ("heroes", [])


async def test_a_ruling_keeps_to_the_limit_of_conditions(club):
    await begun(club, who)
    for name in "abcdefghij":
        await club.gm.does("gm condition", who="Jake", name=name)
    await club.ann.fill("Other", What="hide")
    assert "limit" in await club.refusal(club.gm.click("Hidden"))
    await club.gm.click("Continue")
    await club.ann.click("Take cover")
    assert conditions(club, "Jake") == [*"abcdefghij"]
