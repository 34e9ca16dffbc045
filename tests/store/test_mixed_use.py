"""Play, mixed at random with everything else that changes the database. tests/benchmarks has the long run."""

import random
from contextlib import suppress
from itertools import count
from pathlib import Path

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_lab.play.desk import Showing
from meld_lab.store import feedback, housekeeping, roster
from meld_lab.store.backups import back_up
from meld_lab.store.database import Store
from meld_lab.store.imports import undo_import
from meld_lab.store.restore import restore
from tests.support.exchange import exported, import_content, rows
from tests.support.games import enrolled
from tests.support.lab import Lab

NAMES = ["Will", "May", "Ana Ruiz", "Jo Smith", "Renée", "Zebulon"]
NAMESAKES = [(name, False) for name in NAMES]
"""An erased name is enrolled again here, as someone else."""
UNRELATED = ["We will try a shorter timer", "Ana Lopez may join", "A banana is no seed"]
"""Ana Lopez has never played, and no sentence here names anyone who has."""
WORDS = """SELECT id, list(payload ->> 'word' ORDER BY seq) FILTER (type = 'word_accepted')
    FROM events LEFT JOIN games ON key = game_key GROUP BY id"""
_AS_LETTERS = str.maketrans("0123456789", "bcdghjlmnp")


class Evening:
    """Does things to a lab, and keeps its own account of the words and notes that the lab should then hold."""

    def __init__(self, database, seed):
        self.database, self.chance, self.numbers = database, random.Random(seed), count()
        self.store = Store(database)
        self.lab, self.game = Lab(self.store), None
        self.empty = Path(back_up(self.store))
        self.words, self.notes, self.own = {}, [], []
        self.imports = []
        """For each import, the games and notes that its undo removes."""

    def new_words(self, wanted):
        return [f"zo{next(self.numbers)}".translate(_AS_LETTERS) for _ in range(wanted)]

    def someone(self):
        return self.chance.choice(enrolled(self.store, self.chance.sample(NAMES, 2)))

    def start(self):
        self.game = self.lab.start("classic_pair", self.chance.sample(self.unlinked_names(), 2))
        self.words[self.game.row.id] = []
        self.own.append(self.game.row.id)

    def unlinked_names(self):
        people = dict(zip(enrolled(self.store, [*NAMES, "Kit", "Lou"]), [*NAMES, "Kit", "Lou"], strict=True))
        return list(people.values())

    def resume(self):
        if kept := [game_id for game_id in self.own if game_id in self.words]:
            self.game = self.lab.desk.game(game_id := self.chance.choice(kept))
            self.lab.desk.show(Showing("game", game_id))
            for games, _ in self.imports:
                games.discard(game_id)

    def play(self):
        if self.game is None:
            self.resume()
        if self.game is None:
            self.start()
        if self.game.state.paused:
            self.game.do(c.Resume())
        self.game.do(c.Open())
        for seat, word in enumerate(self.new_words(2)):
            self.game.do(c.StartTurn(seat), c.Submit(seat, word, 500))
            self.words[self.game.row.id].append(word)
        self.game.do(c.Reveal())

    def note(self):
        self.notes.append(text := self.chance.choice(UNRELATED))
        feedback.add_note(self.store, text, roster.current_playtest(self.store).id)

    def import_typed(self):
        names = sorted(self.chance.sample(self.unlinked_names(), 2))  # As a typed-up game seats them.
        said = dict(zip(names, words := self.new_words(2), strict=True))
        lines = [f"1,1,{name},{word}" for name, word in said.items()]
        import_content(self.store, "\n".join(["game_id,round,player,word", *lines]), erased=NAMESAKES)
        ((game_id,),) = rows(self.store, "SELECT id FROM games ORDER BY key DESC LIMIT 1")
        self.words[game_id] = words
        self.imports.append(({game_id}, []))

    def undo(self):
        if not self.imports:
            self.import_typed()
        undo_import(self.store)
        games, notes = self.imports.pop()
        self.words = {game_id: words for game_id, words in self.words.items() if game_id not in games}
        for note in notes:
            self.notes.remove(note)

    def link(self):
        with suppress(MeldError):  # They may be one person already.
            housekeeping.link_players(self.store, self.someone(), self.someone())

    def rename(self):
        housekeeping.rename_player(self.store, self.someone(), self.new_words(1)[0].title())

    def erase(self):
        assert housekeeping.erase_player(self.store, self.someone()) == []

    def backup(self):
        back_up(self.store)

    def restart(self, meanwhile=lambda: None):
        self.store.close()
        result = meanwhile()
        self.store = Store(self.database)
        self.lab, self.game = Lab(self.store), None
        return result

    def lose_all_and_import_the_backup(self):
        kept = self.restart(lambda: restore(self.database, self.empty))
        import_content(self.store, kept.read_bytes(), erased=NAMESAKES)
        self.imports = [(set(self.words), list(self.notes))]

    def check(self, store):
        assert {game_id: words or [] for game_id, words in rows(store, WORDS)} == self.words
        assert sorted(text for (text,) in rows(store, "SELECT text FROM notes")) == sorted(self.notes)

    def check_export(self, empty_lab):
        with Store(empty_lab) as other:
            import_content(other, exported(self.store))
            self.check(other)
        empty_lab.unlink()


STEPS = ["start", "resume", "note", "import_typed", "undo", "undo", "link", "rename", "erase", "backup", "restart"]


def test_no_word_or_note_is_harmed_and_the_export_always_imports(database, seed=0, shuffles=1, export_every=12):
    evening, done = Evening(database, seed), []
    steps = [*STEPS, "lose_all_and_import_the_backup"] * shuffles
    evening.chance.shuffle(steps)
    try:
        for step in ["note", *steps]:
            done.append(step)
            getattr(evening, step)()
            evening.play()
            evening.check(evening.store)
            if (len(done) - 1) % export_every == 0:
                evening.check_export(database.with_name("empty.duckdb"))
    except Exception as error:
        error.add_note(f"Seed {seed}, after: {', '.join(done)}")
        raise
    finally:
        evening.store.close()
