"""Forms, on a button of the tests' own that asks one question of each kind."""

import pytest

from bot.engine.refusal import Refusal
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.messages import Box, Control, Form, Reply


@pytest.fixture
def orders(monkeypatch):
    taken = []

    def order(call):
        if taken:
            raise Refusal("The kitchen is closed.")
        if call.caller.form is None:
            dishes = [Control(id=str(number), label=name) for number, name in enumerate(["Eggs", "Ham, cold", "Tea"])]
            boxes = [Box("name", "Name", "Who it is for", "Bertie", required=True), Box("note", "Note")]
            return Reply(form=Form("Breakfast", [*boxes, Box("dishes", "Dishes", choices=dishes, several=True)]))
        if call.caller.form["name"] != "Bertie":
            raise Refusal("Members only.")
        taken.append(dict(call.caller.form))
        return Reply(["Coming up."])

    monkeypatch.setitem(controls.BUTTONS, "order", controls.Button("order", "it", Who.ANYONE, "Order", order))
    return taken


async def test_a_refused_form_comes_back_filled_in_even_after_a_restart(club, orders):
    ann, awkward = club.ann, r"*Gussie* \_ <@1> https://x"
    (message,) = (await ann.slash("help")).messages
    opened, late = await ann.press(message, "order:it"), await ann.press(message, "order:it")
    assert opened.form == {"Name": "Bertie", "Note": "", "Dishes": []}

    await club.restart()
    assert "Members only" in await club.refusal(ann.submit(opened, Name=awkward, Dishes=["Ham", "Tea"]))
    await club.restart()
    again = await ann.click("Try again")
    assert again.form == {"Name": awkward, "Note": "", "Dishes": ["Ham, cold", "Tea"]}

    assert (await ann.submit(again, Name=" Bertie\x02")).private == "Coming up."
    assert orders == [{"name": "Bertie", "note": "", "dishes": "1\n2"}]

    too_late = await ann.submit(late)
    assert (too_late.private, too_late.labels) == ("The kitchen is closed.", [])
