"""A database with something of everything, and ways to compare databases."""

import io
import re
from datetime import date

import openpyxl

from meld_engine import commands as c
from meld_engine.registry import MODES
from meld_lab.exchange.archive import archive_bytes
from meld_lab.exchange.dictionary import TABLES
from meld_lab.exchange.export import Export, table
from meld_lab.exchange.importing import import_file
from meld_lab.store import (
    decisions,
    editions,
    experiments,
    facts,
    feedback,
    housekeeping,
    presets,
    questions,
    roster,
    roster_records,
    word_lists,
)
from meld_lab.store.reader import EVERYTHING, Reader
from meld_lab.store.schema import SHARED
from meld_lab.store.tables import Decision, Edition
from tests.support.games import Table, enrolled, stored, stored_random_game

HOSTILE = ["=1+1", "<b>x</b>", "**x**", ":red[x]", "'); drop table events;--", "'=1", "<r>{1}</r>", "Zoë 李"]
NOTE = '=SUM(A1), said "Ana";\r\nthen: café, 言葉, _x0041_ and \x07 '
TYPED = "game_id,round,word1,word2\n1,1,null,nan\n1,2,true,Café\n1,3,=cmd,-x\n1,4,tea,tea\n"
FILLED_GAMES = len(MODES) + 5


def fill(store):
    for mode in MODES:
        game = stored_random_game(store, mode, seed=1)
    for mode in ("duos", "medium"):
        stored_random_game(store, mode, seed=2, moves=8)
    hostile = Table("points", enrolled(store, HOSTILE), ending="target", target=5)
    hostile.round(*["echo"] * 7, "null")
    stored(store, hostile)
    word_lists.save_list(store, "cards", "=Kitchen", ["frying pan", "Café"])
    word_lists.mark(store, "retired", ["null"])
    quota = {"card": "quota", "modes": "elimination", "setting": "quota", "value": "1", "by_players": '{"10": 3}'}
    why = {"basis": "judgement", "reason": "=Ana said so", "evidence": "One line.\nAnother.", "support": "open"}
    decisions.record(store, Decision(**quota, **why, statement="Eliminate 1 player a Stage", day=date(2026, 11, 1)))
    editions.record(store, Edition(number=1, name="=Ana's game", day=date(2026, 11, 2)))
    short = presets.save_preset(store, "classic_pair", "Plain", {})
    trial = experiments.start_experiment(
        store, short, presets.save_preset(store, "classic_pair", "Loose", {"accents": "ignore"})
    )
    ana, bo = enrolled(store, 2)
    running = Table("classic_pair", [ana, bo])
    running.do(c.Open(), c.Submit(0, "r2d2", 500), c.Submit(0, "salt", 900), c.Submit(1, "pepper", 700), c.Reveal())
    running.do(c.Open(), c.Submit(0, "unrevealed", 900))
    stored(store, running, experiment_id=trial.id, arm="a", preset="Plain")
    feedback.rate(store, game.id, ana, "fun", 4)
    feedback.add_note(store, NOTE + "end", game.playtest_id, game.id, "idea", 1)
    asked = questions.add_question(store, "=Who, Ana?", "choice", ["-1", "Bo", "null"], "evening")
    questions.answer(store, questions.Respondent(ana, game.playtest_id, game.day, None), asked, 2)
    questions.comment(store, questions.Respondent(bo, game.playtest_id, game.day, game.id), '@Ana, "too" slow')
    roster_records.record(store, "consent", {ana: True})
    roster_records.record(store, "newcomer", {bo: False})
    feedback.add_note(store, "null", roster.current_playtest(store).id)
    housekeeping.exclude_game(store, game.id, "Ana misread the rules")
    housekeeping.link_players(store, enrolled(store, ["Zoë 李"])[0], bo)
    import_content(store, TYPED.encode())
    facts.refresh(store)


def import_content(store, content, name="file", **options):
    path = store.path.with_name(name)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return import_file(store, str(path), **options)


def exported(store, form="csv", filters=EVERYTHING, pseudonyms=False):
    return archive_bytes(store, filters, form, pseudonyms)


def all_tables(store, filters=EVERYTHING, pseudonyms=False, with_text=False, log=False):
    """To save time, `log` (which joins the others) is read only if asked for, and a table with no stored row never."""
    counts = " UNION ALL ".join(f"SELECT '{name}', count(*) FROM {name}" for name in SHARED if name in TABLES)
    empty = {name for name, count in store.fetch(counts) if not count}
    with Reader.of(store, filters) as reader:
        export = Export(reader, pseudonyms, with_text)
        parts = {name: () if name in empty else export.frames(name) for name in TABLES if log or name != "log"}
        return {name: [row for part in own for row in part.to_dicts()] for name, own in parts.items()}


def one_table(store, name, filters=EVERYTHING, pseudonyms=False):
    with Reader.of(store, filters) as reader:
        return table(reader, name, pseudonyms).to_dicts()


def rows(store, query):
    facts.refresh(store)
    with store.cursor() as cursor:
        return cursor.execute(query).fetchall()


def as_workbook(*sheets):
    book = openpyxl.Workbook()
    for number, lines in enumerate(sheets):
        sheet = book.create_sheet(f"Night {number + 1}")
        for row in lines:
            sheet.append([float(cell) if re.fullmatch(r"[\d.]+", cell) else cell == "true" or cell for cell in row])
    book.save(out := io.BytesIO())
    return out.getvalue()
