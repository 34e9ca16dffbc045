"""A lab in which one player's name stands wherever a name can."""

import json
from datetime import date

import duckdb

from meld_lab.store import (
    decisions,
    editions,
    experiments,
    feedback,
    housekeeping,
    presets,
    questions,
    roster,
    word_lists,
)
from meld_lab.store.tables import Decision, Edition
from tests.support.exchange import import_content
from tests.support.games import Table, enrolled, stored

THEME = "Priya's pets"
PETS = ["cat", "dog", "fish", "rabbit", "horse", "hamster"]


def name_everywhere(store):
    """Returns Priya's and Rose's ids. Rose is named only in lower case, and "rose" is also played."""
    priya, rose, bo = enrolled(store, ["Priya", "Rose", "Bo"])
    playtest = roster.current_playtest(store).id
    roster.rename_playtest(store, playtest, "At Priya's")
    word_lists.save_list(store, "theme", THEME, PETS)
    word_lists.mark(store, "kept", ["parrot"], "the priya's pets")
    arms = [
        presets.save_preset(store, "classic_pair", f"Priya's {title}", {"theme": THEME, "accents": accents})
        for title, accents in (("rules", "count"), ("other rules", "ignore"))
    ]
    trial = experiments.start_experiment(store, *arms)
    games = []
    for players, arm in (([priya, bo], "a"), ([priya, rose], "b"), ([rose, bo], "a")):
        table = Table("classic_pair", players, theme=THEME, theme_check="table")
        table.round("rose", "tulip")
        table.round("bloom", "bloom")
        games.append(game := stored(store, table, preset="Priya's rules", experiment_id=trial.id, arm=arm))
        feedback.rate(store, game.id, players[0], "fun", 4)
    housekeeping.exclude_game(store, game.id, "Priya misread the rules")
    feedback.add_note(store, "PRIYA laughed, and rose was bored. Pri too.", playtest, games[0].id)
    asked = questions.add_question(store, "Did Priya win?", "choice", ["Priya did", "No"], "game")
    for player, text in ((bo, "Priya was slow"), (priya, "My knee hurt")):
        questions.answer(store, who := questions.Respondent(player, playtest, game.day, games[0].id), asked, 1)
        questions.comment(store, who, text)
    why = {"basis": "judgement", "reason": "Priya said so", "evidence": "Priya's rules led.", "support": "open"}
    quota = {"card": "quota", "modes": "elimination", "setting": "quota", "value": "1"}
    decisions.record(store, Decision(**quota, **why, statement="As in Priya's rules", day=date(2026, 11, 1)))
    theme = {"card": "theme_of_triangles", "modes": "triangles", "setting": "theme", "value": json.dumps(THEME)}
    with store.transaction() as tx:
        tx.session.add(Decision(**theme, statement=f"Play with the Theme {THEME}", basis="judgement", reason="Cosy"))
    editions.name_the_game(store, "Priya's game")
    editions.record(store, Edition(number=1, name="Priya's game", day=date(2026, 11, 2)))
    import_content(store, "game_id,round,player,word\npriya_1,1,Priya,tea\npriya_1,1,Bo,tea\n", "priya.csv")
    store.path.with_name("priya.csv").unlink()
    return priya, rose


def files_holding(name, folder):
    """In their bytes or, since compression could hide it, in their rows. No database among them may be open."""
    found = []
    for file in (file for file in folder.rglob("*") if file.is_file()):
        content = file.read_bytes()
        if file.suffix == ".duckdb":
            with duckdb.connect(file, read_only=True) as opened:
                tables = opened.execute("SHOW TABLES").fetchall()
                content += str([opened.table(table).fetchall() for (table,) in tables]).encode()
        elif file.suffix == ".parquet":
            content += str(duckdb.read_parquet(str(file)).fetchall()).encode()
        if name.lower().encode() in content.lower():
            found.append(file.name)
    return found
