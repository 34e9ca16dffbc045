"""The rulebook on paper and on its page."""

import json
import re

import pytest
from playwright.sync_api import expect

from meld_lab.decisions.rulebook.book import Book
from meld_lab.decisions.rulebook.files import FORMS
from tests.rulebook.rulesets import OTHER, WRITTEN
from tests.support.chromium import download, settle


@pytest.mark.parametrize("rules", [WRITTEN, OTHER], ids=["written", "other"])
def test_each_sheet_prints_on_one_page_and_nothing_is_fetched(page, rules):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.set_content(FORMS["html"].write(Book(rules)))
    page.add_style_tag(content=".rulebook > :not(.sheet) { display: none; }")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == len(rules.modes)
    assert fetched == []


def test_a_name_that_was_only_typed_is_shipped_once_by_a_double_click(app, page):
    page.goto(f"{app.url}/rulebook")
    expect(page.locator("#E-7")).to_contain_text("faster")
    settle(page)
    page.get_by_role("textbox", name="The game's name").fill("Zap")
    page.get_by_role("button", name="Ship edition 1").dblclick(delay=20)
    expect(page.locator(".rulebook .edition")).to_contain_text("Edition 1")
    found = json.loads(download(page, "Settings (JSON)").path().read_text(encoding="utf-8"))
    assert (found["name"], found["version"], found["draft"]) == ("Zap", 1, False)
    assert '"expect"' in download(page, "Test suite").path().read_text(encoding="utf-8")
    page.get_by_role("link", name="Sheet: Points").click()
    expect(page.locator("#sheet-points h2")).to_be_in_viewport()
