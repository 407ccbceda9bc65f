"""Forms, on a button of the tests' own that asks one question of each kind."""

import pytest

from bot.chat import forms
from bot.engine.refusal import Refusal
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.messages import Box, Control, Form, Panel, Reply
from tests.club import text_of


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


@pytest.fixture
def letters(monkeypatch):
    """A form with a tall box and forty choices, which is refused unless it is signed."""
    taken = []

    def write(call):
        if call.caller.form is None:
            aunts = [Control(id=str(n), label=f"Aunt {n} " + "x" * 70, chosen=n in (3, 30)) for n in range(40)]
            menus = [Box(f"to{n}", f"To ({n})", choices=aunts[n : n + 20], several=True) for n in (0, 20)]
            return Reply(form=Form("Letter", [Box("text", "Text", paragraphs=True), Box("name", "Name"), *menus]))
        if not call.caller.form["name"]:
            raise Refusal("Sign it.")
        taken.append(dict(call.caller.form))
        return Reply(["Sent."])

    monkeypatch.setitem(controls.BUTTONS, "write", controls.Button("write", "it", Who.ANYONE, "Write", write))
    return taken


async def open_letter(person):
    (message,) = (await person.slash("help")).messages
    return await person.press(message, "write:it")


async def test_a_tall_box_keeps_its_lines_through_a_refusal_and_a_restart(club, letters):
    ann = club.ann
    opened = await open_letter(ann)
    assert (opened.boxes["Text"]["style"], opened.boxes["Text"]["max_length"]) == (2, 4000)
    await ann.submit(opened, {"Text": "\n# Dear\x02  aunt,\r\n\r\n- Name: *no*\t\\ \n", "To (0)": []})
    await club.restart()
    await ann.fill("Try again", Name="B")
    assert letters == [{"text": "# Dear aunt,\n\n- Name: *no* \\", "name": "B", "to0": "", "to20": "30"}]


async def test_answers_too_long_to_quote_come_back_whole_or_say_that_they_are_lost(club, letters):
    ann, text = club.ann, "*ü*\n" * 999 + "Fin."
    opened = await open_letter(ann)
    everyone = {menu: opened.choices(menu) for menu in ("To (0)", "To (20)")}
    await ann.submit(opened, everyone, Text=text)
    await ann.fill("Try again", Name="B")
    (letter,) = letters
    assert letter["text"] == text
    assert f"{letter['to0']}\n{letter['to20']}".split() == [str(n) for n in range(40)]

    await ann.submit(await open_letter(ann), Text=text)
    await club.restart()
    box, *_ = (await ann.click("Try again")).opened.modal["components"]
    assert "enter it again" in box["description"]


async def test_a_private_menu_is_redrawn_when_the_form_that_it_opened_is_refused(club, letters, monkeypatch):
    def desk(_):
        return Reply(["The desk"], [Panel(menu_title="Do", menu=[Control(id="write:it", label="Write")])])

    monkeypatch.setitem(controls.BUTTONS, "desk", controls.Button("desk", "it", Who.ANYONE, "Desk", desk))
    (message,) = (await club.ann.slash("help")).messages
    await club.ann.press(message, "desk:it")
    refused = await club.ann.submit(await club.ann.press(message, "write:it"))
    assert refused.calls == 2  # the message as it stands, then the refusal
    assert "The desk" in text_of(message)
    assert "Try again" in refused.labels


@pytest.mark.parametrize(
    ("title", "shown"), [("x" * 45, "x" * 45), ("x" * 46, "x" * 44 + "…"), ("x" + "🐉" * 32, "x" + "🐉" * 21 + "…")]
)
async def test_a_long_title_is_cut_to_45_however_discord_counts(title, shown):
    assert forms.Drawn(Form(title, []), "write:it").title == shown


async def test_each_opening_of_a_form_has_its_own_id(club, letters):
    first, second = await open_letter(club.ann), await open_letter(club.ann)
    assert first.opened.modal["custom_id"] != second.opened.modal["custom_id"]
    assert (await club.ann.submit(first, Name="B")).private == "Sent."

    second.opened.modal["custom_id"] = "write:it"  # as an earlier release opened it
    assert (await club.ann.submit(second, Name="B")).private == "Sent."
