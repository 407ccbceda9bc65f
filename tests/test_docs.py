import re
from pathlib import Path

from scripts import reference

ROOT = Path(__file__).parent.parent


async def test_the_command_reference_is_current(club):
    assert reference.PAGE.read_text("utf-8") == reference.page(club.bot), "run: uv run python -m scripts.reference"


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
