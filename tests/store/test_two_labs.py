"""Two labs do everything at random. No erased name is in a file, no refused name gets out, and no game is lost."""

import random
import shutil
from contextlib import suppress
from copy import deepcopy
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest

from meld_lab import catalogue
from meld_lab.store import erasure, feedback, housekeeping, presets, questions, roster, roster_records, snapshot
from meld_lab.store.backups import back_up
from meld_lab.store.database import Store
from meld_lab.store.imports import imports, undo_import
from meld_lab.store.reader import EVERYTHING, Reader
from meld_lab.store.restore import restore
from tests.support.exchange import all_tables, exported, import_content
from tests.support.games import Table, enrolled, stored
from tests.support.named import files_holding

NAMES = ["Zebulon", "Quixwell", "Xanthip", "Ingrith", "Ottoline", "Wystan", "Yevgeny"]
STEPS = ["play", "sheet", "undo", "link", "refuse", "consent", "erase", "killed_erase", "backup", "restore", "kill"]
STEPS += ["merge", "merge_backup"]
FIRST_WORDS = "SELECT min(payload ->> 'word') FROM events WHERE type = 'word_accepted' GROUP BY game_key"


class Killed(BaseException):
    pass


class Laptop:
    """A lab, and its own account of what that should hold. A game is known by a word of its own."""

    def __init__(self, folder, outside, chance, words, sheets):
        self.folder, self.outside, self.chance, self.words, self.sheets = folder, outside, chance, words, sheets
        self.store, self.other = Store(folder / "lab.duckdb"), None
        self.games, self.imports, self.backups, self.erased, self.refused = set(), [], [], set(), set()

    def someone(self, wanted=1):
        return self.chance.sample([name for name in NAMES if name not in self.erased], wanted)

    def play(self):
        one, other, mentioned = self.someone(3)
        players = [enrolled(self.store, [one])[0], roster.guests(self.store, "any", 1)[0].id]
        table = Table("classic_pair", players, theme=f"{other}'s pets", theme_check="table")
        table.round(word := next(self.words), word)
        game = stored(self.store, table)
        presets.save_preset(self.store, "points", f"{other}'s rules", {"theme": f"{other}'s pets"})
        feedback.add_note(self.store, f"{mentioned.lower()} was bored", game.playtest_id, game.id)
        questions.comment(
            self.store, questions.Respondent(players[0], game.playtest_id, game.day, game.id), f"By {one}"
        )
        self.games.add(word)

    def sheet(self):
        """A new one, or one that either lab has had. It may name the erased."""
        self.sheets.append((next(self.words), self.chance.sample(NAMES, 2)))
        word, names = self.chance.choice([self.sheets[0], self.sheets[-1]])
        self.take("game_id,round,player,word\n" + "".join(f"{word},1,{name},{word}\n" for name in names), {word})

    def merge(self):
        self.take(exported(self.other.store), self.other.games)

    def merge_backup(self):
        self.take(Path(back_up(self.other.store)).read_bytes(), self.other.games)
        assert roster_records.declined(self.other.store) <= roster_records.declined(self.store)

    def take(self, content, games):
        before = len(imports(self.store))
        import_content(self.store, content, erased=[[name, True] for name in NAMES])
        (self.folder / "file").unlink()
        if len(imports(self.store)) > before:
            self.imports.append(games - self.games)
        self.games |= games

    def undo(self):
        if self.imports:
            undo_import(self.store)
            self.games -= self.imports.pop()

    def link(self):
        housekeeping.link_namesakes(self.store, housekeeping.namesakes(self.store))

    def refuse(self):
        roster_records.record(self.store, "consent", {enrolled(self.store, names := self.someone())[0]: False})
        self.refused.update(names)

    def consent(self):
        (name,) = self.someone()
        if name not in self.refused:
            roster_records.record(self.store, "consent", {enrolled(self.store, [name])[0]: True})

    def erase(self, kill=None):
        if len(self.erased) == len(NAMES) - 3:
            return
        (player,) = enrolled(self.store, names := self.someone())
        self.link()
        snapshot.publish(self.store)
        if kill:
            with patch.object(*kill, side_effect=Killed), suppress(Killed):
                self.erase_as_reviewed(player)
            self.kill()
        if not roster.names_of(self.store, [player])[0].startswith("Erased"):
            self.erase_as_reviewed(player)
        self.erased.update(names)

    def erase_as_reviewed(self, player):
        confirmed = {each.text: each.proposal for each in housekeeping.texts_naming(self.store, player)}
        assert housekeeping.erase_player(self.store, player, confirmed) == []

    def killed_erase(self):
        self.erase(
            self.chance.choice([(erasure, "copy_database"), (erasure, "remember_elsewhere"), (Store, "rewrite")])
        )

    def backup(self):
        """In the lab's folder, or where no erasure can reach it."""
        file = back_up(self.store)
        file = shutil.move(file, self.outside / next(self.words)) if self.chance.random() < 0.5 else file
        self.backups.append((Path(file), deepcopy((self.games, self.imports))))

    def restore(self):
        file, held = self.chance.choice(self.backups)
        self.kill(lambda: restore(self.store.path, file))
        self.games, self.imports = deepcopy(held)

    def kill(self, meanwhile=lambda: None):
        self.store.fetch("PRAGMA disable_checkpoint_on_shutdown")
        self.store.close()
        meanwhile()
        self.store = Store(self.store.path)

    def check_games(self):
        assert sorted(word for (word,) in self.store.fetch(FIRST_WORDS)) == sorted(self.games)

    def check_names(self):
        with Reader.of(self.store, EVERYTHING) as reader:
            reports = [catalogue.report_named(name).data(reader).rows() for name in ("notes", "comments")]
        output = str([all_tables(self.store), reports]).lower()
        assert [name for name in self.refused if name.lower() in output] == []

        def check_files():
            assert {name: files for name in self.erased if (files := files_holding(name, self.folder))} == {}

        self.kill(check_files)


def run(folder, seed, shuffles, check_every):
    chance, sheets, done = random.Random(seed), [], []
    words = (f"zo{number}".translate(str.maketrans("0123456789", "bcdghjlmnp")) for number in count())
    labs = []
    for name in "ab":
        (folder / name).mkdir()
        labs.append(lab := Laptop(folder / name, folder, chance, words, sheets))
        lab.play(), lab.backup()
    labs[0].other, labs[1].other = labs[1], labs[0]
    try:
        for number, step in enumerate(steps := chance.sample(STEPS * shuffles, len(STEPS) * shuffles), 1):
            lab = chance.choice(labs)
            done.append(f"{lab.folder.name}.{step}")
            getattr(lab, step)()
            lab.check_games()
            if number % check_every == 0 and number < len(steps):
                lab.check_names()
        for lab in labs:
            done.append(f"{lab.folder.name}.merge")
            lab.merge(), lab.check_games(), lab.check_names()
    except Exception as error:
        error.add_note(f"Seed {seed}, after: {', '.join(done)}")
        raise
    finally:
        for lab in labs:
            lab.store.close()


def test_each_step_once(tmp_path):
    run(tmp_path, seed=0, shuffles=1, check_every=100)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_longer_mix(tmp_path, seed):
    run(tmp_path, seed, shuffles=3, check_every=6)
