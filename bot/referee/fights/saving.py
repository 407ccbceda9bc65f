"""/fight save: keeping a fight's set-up as a scenario for the server."""

from bot.engine import typed
from bot.engine.markup import few
from bot.engine.refusal import Refusal
from bot.engine.scenario import file
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.scenarios import library, set_up
from bot.referee.scenarios.parts import make_parts
from bot.referee.scenarios.saved import Saved


def save(
    call: Call,
    name: str,
    story: str | None = None,
    parts: str | None = None,
    *,
    recurring: bool | None = None,
    delete: bool = False,
) -> Reply:
    name = typed.prose(name, "name", library.LONGEST_NAME)
    if delete:
        if story or parts or recurring is not None:
            raise Refusal("Deleting a scenario takes only its name. Leave out story, parts and recurring.")
        return library.delete(call, name)

    here = set_up.of_channel(call, "save", recurring=recurring is not False)
    play = here.play
    ruleset = play.ruleset
    setup = play.state.setup
    if library.is_shipped(ruleset, name):
        raise Refusal(f"{name} is the name of a scenario that comes with the bot. Use another name.")
    setup.title = name
    if story:
        setup.story = file.read_story(story)
    made = make_parts(play, parts, here.players) if parts else []

    reply = library.keep(call, name, ruleset, Saved.of(play.state))
    reply.lines.append(f"Play it with /{ruleset.name} start scenario:{name}")
    if not (play.state.reserves or any(play.state.pieces())):
        reply.lines.append("It has no foes yet. Add some, and save it again.")
    if made:
        reply.lines.append(f"Ready-made parts: {few(made, 12)}.")
    if setup.recurring:
        reply.lines.append(
            f"Recurring: {few(setup.recurring, 12)}. They will come from the cast as they then are, "
            "or unhurt where it lacks them. Save with recurring:False for copies."
        )
    return reply
