"""Running a fight with the GM button and its forms alone."""

from tests.table.scenes import begun, drones, waiting, who, world


def fighter(club, name):
    return next(each for each in club.state().fighters.values() if each.name == name)


async def test_the_panel_paces_the_fight_and_no_stale_button_acts(club):
    await begun(club, who, hidden=True)
    gm = club.gm
    await club.refusal(club.ann.click("GM"))
    panel = await gm.click("GM")
    assert not panel.posts
    assert "60/60" in panel.private  # twice Boss's END
    assert [label.split()[0] for label in panel.labels] == [
        "Undo",
        "Pause",
        "Skip",
        "End",
        "Damage",
        "Heal",
        "Condition",
        "Add",
    ]

    skip, undo = gm.button("Skip"), gm.button("Undo")
    await gm.press(*skip)
    assert waiting(club) == ["Bert"]
    for stale in (skip, undo):
        await club.refusal(gm.press(*stale))
    await gm.click("GM")
    await gm.click("Pause")
    assert club.state().setup.paused
    await gm.click("Resume")
    assert not club.state().setup.paused

    before = world(club)
    await gm.click("GM")
    await gm.click("End")
    assert club.state().outcome
    assert (await gm.click("GM")).labels == ["Undo"]
    await gm.click("Undo")
    assert world(club) == before


async def test_forms_damage_heal_and_give_conditions(club):
    await begun(club, drones)
    gm = club.gm

    async def form(name):
        await gm.click("GM")
        return await gm.click(name)

    opened = await form("Damage")
    assert opened.choices("Who") == ["Jake", "Bert", "Boss", "heroes", "party"]
    for bad in ("lots", "0", "1000", "2d"):
        await club.refusal(gm.submit(opened, Who="Jake", Amount=bad))
        opened = await gm.click("Try again")
        assert (opened.form["Who"], opened.form["Amount"]) == (["Jake"], bad)
    await club.dice(2)
    await club.restart()
    await gm.submit(opened, Who=["party", "Boss"], Amount="1d6+1", Kind="serious")
    assert {(each.condition.vim, each.condition.serious) for each in club.state().fighters.values()} == {(-3, True)}

    await gm.submit(await form("Heal"), Who="Jake", Amount="1")
    await gm.submit(await form("Heal"), Who="Bert")
    assert [each.condition.vim for each in club.state().fighters.values()] == [-2, 0, -3]

    await gm.submit(await form("Condition"), Who="Jake", Condition="Cover", Turns="2", Own="-1")
    assert [(each.name, each.turns, each.own) for each in fighter(club, "Jake").statuses] == [("cover", 2, -1)]
    await gm.submit(await form("Condition"), Who="party", Condition="cover", Turns="0")
    assert not fighter(club, "Jake").statuses

    gone, over = await form("Damage"), await form("Heal")
    await gm.does("gm remove", who="Bert")
    await club.refusal(gm.submit(gone, Who="Bert", Amount="1"))
    await gm.does("drones npc", name="Waiter", count=30)
    await gm.submit(await form("Damage"), Who="every Waiter", Amount="1")
    assert fighter(club, "Waiter 30").condition.vim == -1
    await gm.does("fight end")
    await club.refusal(gm.submit(over, Who="Jake"))
