"""Buttons, menus and forms. Each comes down to the id of a button: a menu's values are such ids, and so is a form's."""

from dataclasses import replace
from typing import Any

from bot.chat import forms, retries
from bot.chat.exchange import Exchange, Interaction
from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.referee import controls
from bot.referee.call import Call
from bot.referee.messages import Form, Reply


async def respond_to_press(interaction: Interaction) -> None:
    exchange = Exchange(interaction)
    await exchange.serve(press(exchange, dict(interaction.data or {})))
    interaction.message = None  # an interaction is in a cycle, which would keep all its buttons until a collection


async def press(exchange: Exchange, data: dict[str, Any]) -> Reply:
    control = typed.clean(next(iter(data.get("values") or []), data.get("custom_id", "")))
    exchange.control = forms.untagged(control.removeprefix(retries.AGAIN))
    button, parts = controls.read(exchange.control)
    exchange.command, exchange.who = f"button {button.kind}", button.who

    def handle(call: Call) -> Reply:
        return button.handler(call, *parts)

    def reopen(call: Call) -> Form:
        if form := handle(call).form:
            return form
        raise Refusal("The moment for that form has passed, and nothing was changed.")

    if control.startswith(retries.AGAIN) and exchange.interaction.message:
        form = await exchange.ask(reopen)
        return Reply(form=exchange.bot.retries.refilled(form, exchange.interaction.message, control))
    if "components" not in data:
        return await exchange.ask(handle)

    answers, opener = forms.submitted(data), exchange.caller
    exchange.caller = replace(opener, form=answers)
    try:
        return await exchange.ask(handle)
    except Refusal as refusal:
        exchange.caller = opener
        try:
            form = await exchange.ask(reopen)
        except Refusal:
            raise refusal from None
        raise retries.RefusedForm(str(refusal), form, answers) from None
