import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "episodes.md").read_text("utf-8"), re.DOTALL)


def edited(old, new):
    assert old in EXAMPLE
    return EXAMPLE.replace(old, new)


def scene(ruleset, *entries):
    """A file whose entries are given as the insides of inline tables."""
    tables = ", ".join(f"{{ {entry} }}" for entry in entries)
    return f'format = 1\nruleset = "{ruleset}"\ntitle = "Trial"\nscene = [{tables}]\n'


async def exported(person, **options):
    """The file's text, and the private answer."""
    result = await person.slash("fight export", **options)
    (content,) = person.club.files(result).values()
    assert not result.public
    return content.decode(), result.private


def names(state):
    return [piece.name for piece in state.pieces()]
