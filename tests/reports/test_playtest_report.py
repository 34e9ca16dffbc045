"""The whole playtest in one file."""

import re

from click.testing import CliRunner

from meld_lab.cli import meld
from meld_lab.store import decisions, roster_records
from meld_lab.store.feedback import rate
from meld_lab.store.questions import Respondent, comment
from meld_lab.store.tables import Decision
from tests.support.games import enrolled
from tests.support.reports import played
from tests.support.sentences import said

MARKUP = "<img src=//x>"


def test_it_has_the_games_charts_ratings_comments_and_decisions_and_no_refused_name(store, tmp_path):
    ana, rose, _ = enrolled(store, ["Ana", "Rose", MARKUP])
    for names, fun in ((["Ana", "Rose"], 5), (["Ana", MARKUP], 2)):
        game = played(store, "classic_pair", names, "tree trees", "oak oak")
        rate(store, game.id, ana, "fun", fun)
    comment(store, Respondent(ana, game.playtest_id, game.day, game.id), f"rose was slow {MARKUP}")
    roster_records.record(store, "consent", {rose: False})
    decided = {
        "card": "accents",
        "modes": "classic_pair",
        "setting": "accents",
        "value": '"ignore"',
        "basis": "judgement",
    }
    decisions.record(store, Decision(**decided, statement="Ignore accents", reason="Rose has none"))
    store.close()
    out = tmp_path / "team.html"
    assert CliRunner().invoke(meld, ["report", "playtest", "--out", str(out), "--db", str(store.path)]).exit_code == 0
    html = out.read_text("utf-8")
    assert (html.count("<svg"), re.findall(r"(?i)\brose\b|<img|<script|\b(?:src|href)=\"", html)) == (3, [])
    parts = {part.split("<")[0]: re.sub("<[^>]*>", " ", part) for part in html.split("<h2>")}
    assert said(parts["Each mode’s ratings"])[:3] == [2, 3.5, 2]
    assert said(parts["Who played what"], "Ana")[:3] == ["Ana", 2, 2]
    assert "was slow" in parts["Players’ comments"] and "has none" in parts["Decisions"]
