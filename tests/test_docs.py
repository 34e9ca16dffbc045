"""What the docs show is what the product does."""

import json
import re
from pathlib import Path

import pytest

from meld_lab.play.referee import referee_line
from tools import reference

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_example_script_gives_the_example_result():
    script, result = blocks("docs/commands.md", "json")
    assert referee_line(script) == json.loads(result)


def test_the_reference_pages_are_what_the_code_gives():
    stale = [name for name, text in reference.pages().items() if (ROOT / "docs" / name).read_text("utf-8") != text]
    assert stale == [], "Run: python -m tools.reference"


def test_ci_runs_the_readmes_test_command():
    (command,) = [block for block in blocks("README.md", "sh") if "pytest" in block]
    assert command in (ROOT / ".ci/run").read_text()


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
