"""Buttons, menus and forms. Each comes down to the id of a button: a menu's values are such ids, and so is a form's."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.chat import forms, refused_forms
from bot.chat.exchange import Exchange, Interaction
from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.referee import controls
from bot.referee.call import Call
from bot.referee.messages import Form, Reply

Handler = Callable[[Call], Reply]


async def respond_to_press(interaction: Interaction) -> None:
    exchange = Exchange(interaction)
    await exchange.serve(press(exchange, dict(interaction.data or {})))
    interaction.message = None  # an interaction is in a cycle, which would keep all its buttons until a collection


async def press(exchange: Exchange, data: dict[str, Any]) -> Reply:
    control = typed.clean(data["values"][0] if data.get("values") else data.get("custom_id", ""))
    exchange.control = forms.untagged(control.removeprefix(refused_forms.AGAIN))
    button, parts = controls.read(exchange.control)
    exchange.command = f"button {button.kind}"
    exchange.who = button.who

    def handler(call: Call) -> Reply:
        return button.handler(call, *parts)

    if control.startswith(refused_forms.AGAIN) and exchange.interaction.message:
        form = await reopen(exchange, handler)
        return Reply(form=exchange.bot.refused_forms.refilled(form, exchange.interaction.message, control))
    if "components" in data:
        return await submit(exchange, handler, forms.submitted(data))
    return await exchange.ask(handler)


async def submit(exchange: Exchange, handler: Handler, answers: dict[str, str]) -> Reply:
    """Hand in a form. If it is refused but would still open, the refusal offers to try again."""
    opener = exchange.caller
    exchange.caller = replace(opener, form=answers)
    try:
        return await exchange.ask(handler)
    except Refusal as refusal:
        exchange.caller = opener
        try:
            form = await reopen(exchange, handler)
        except Refusal:
            raise refusal from None
        raise refused_forms.RefusedForm(str(refusal), form, answers) from None


async def reopen(exchange: Exchange, handler: Handler) -> Form:
    """The form as its button would open it now. Whatever else the button would do instead is rolled back."""

    def form_only(call: Call) -> Form:
        if form := handler(call).form:
            return form
        raise Refusal("The moment for that form has passed, and nothing was changed.")

    return await exchange.ask(form_only)
