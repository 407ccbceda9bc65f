"""/fight export and /fight import: what comes before and after the work on the file itself."""

from bot.engine import typed
from bot.engine.markup import bold, few
from bot.engine.refusal import Refusal
from bot.engine.scenario import Scenario
from bot.referee import controls
from bot.referee.call import Call
from bot.referee.messages import Attachment, Control, Panel, Reply
from bot.referee.scenarios import library, set_up
from bot.referee.scenarios.jobs import Answer, Export
from bot.referee.scenarios.saved import Saved
from bot.rules import RULESETS


def to_export(call: Call, name: str | None) -> Export:
    """The scenario of that name, or else this channel's set-up."""
    if name:
        found = library.find(call, name, RULESETS.values(), "scenario")
        if isinstance(found, Scenario):
            return Export(ruleset=found.ruleset, script=found)
        return Export(ruleset=found.ruleset, saved=Saved.unpack(found.snapshot, found.name))
    here = set_up.of_channel(call, "export")
    state = here.play.state
    notes = ["It is the set-up as it was at Begin."] if here.has_begun else []
    if state.setup.recurring:
        notes.append(f"Recurring, with unhurt figures: {few(state.setup.recurring, 12)}.")
    if here.players:
        notes.append(f"A file cannot hold players' characters, so it leaves out {few(here.players, 12)}.")
    return Export(ruleset=here.play.ruleset.name, saved=Saved.of(state), notes=notes)


def exported(export: Export, answer: Answer) -> Reply:
    lines = [f"{bold(answer.title)}, ready to edit and for /fight import.", *export.notes, *answer.lines]
    return Reply(lines, files=[Attachment.named(answer.title, "toml", answer.text)])


def save_imported(call: Call, answer: Answer, name: str | None) -> Reply:
    assert answer.saved
    ruleset = RULESETS[answer.ruleset]
    name = typed.prose(name, "name", library.LONGEST_NAME) if name else answer.title[: library.LONGEST_NAME].strip()
    if library.is_shipped(ruleset, name):
        raise Refusal(f"{name} is the name of a scenario that comes with the bot. Give this one another, with name.")
    reply = library.keep(call, name, ruleset, answer.saved)
    buttons = [
        Control(id=controls.make("scenario", "start", name), label="Start", style="go"),
        Control(id=controls.make("scenario", "draft", name), label="Start as draft"),
    ]
    starting = Panel(hint=f"Or later: /{ruleset.name} start scenario:{name}", buttons=buttons)
    return Reply([*reply.lines, *answer.lines], [starting, *reply.panels])
