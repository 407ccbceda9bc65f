import re
from pathlib import Path

from scripts import permissions, reference

ROOT = Path(__file__).parent.parent


async def test_the_generated_pages_are_current(club):
    assert permissions.PAGE.read_text("utf-8") == permissions.page(club.bot), (
        "run: uv run python -m scripts.permissions"
    )
    assert reference.PAGE.read_text("utf-8") == reference.page(club.bot), "run: uv run python -m scripts.reference"


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def headings(page):
    titles = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def test_links_to_headings_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    pattern = r"\]\((?!http)([^)#]*)#([^)]+)\)"
    links = [(page, *link) for page in pages for link in re.findall(pattern, page.read_text("utf-8"))]
    assert links
    lost = [
        (page.name, file, anchor)
        for page, file, anchor in links
        if anchor not in headings(page.parent / file if file else page)
    ]
    assert lost == []


def test_the_guide_shows_the_example_as_it_is():
    guide, folder = (ROOT / "docs" / "adding-a-ruleset.md").read_text("utf-8"), ROOT / "examples" / "d20" / "fracas_d20"
    for path in [*folder.glob("*.py"), *folder.glob("scenarios/*.toml")]:
        code = re.sub('^""".*\n', "", path.read_text("utf-8"))
        assert [part for part in code.split("\n\n") if part.strip() not in guide] == []
