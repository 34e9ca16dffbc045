import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
COUNTS = {"U": 8, "C": 5, "T": 4, "TH": 5, "A": 9, "E": 10, "P": 7, "D": 8, "OO": 8}
RULES = [f"{letters}-{number}" for letters, count in COUNTS.items() for number in range(1, count + 1)]


def test_the_rules_page_has_every_numbered_rule():
    page = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert re.findall(r"^- \*\*([A-Z]+-\d+) ", page, re.MULTILINE)[: len(RULES)] == RULES
