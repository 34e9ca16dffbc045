"""When commits move from the .wal file into the database file, which alone is what people copy.

Writes wait for a checkpoint: some 20 ms after a game, but up to seconds after bulk work. So a long one is put off for
as long as a game is in play.
"""

import shutil
import time
from pathlib import Path

from meld_lab.store.connection import wal_path
from meld_lab.store.rescue import file_state

IN_PLAY_SECONDS = 120
"""A game with no move for so long is taken to be paused."""
BRIEF_BYTES = 2**20
_FREE_BYTES = 64 * 2**20
"""DuckDB can go on after a commit that finds the disk full, but not after such a checkpoint."""


class Checkpoints:
    def __init__(self) -> None:
        self.due = False
        """Whether more than the moves of running games is in the .wal file alone."""
        self._last_moves: dict[int, float] = {}

    def note_move(self, game_key: int, ended: bool) -> None:
        self._last_moves[game_key] = time.monotonic()
        if ended:
            del self._last_moves[game_key]
            self.due = True

    def in_play(self) -> bool:
        return any(time.monotonic() - last < IN_PLAY_SECONDS for last in list(self._last_moves.values()))

    def wanted(self, database: Path) -> bool:
        wal = file_state(wal_path(database))
        size = wal.size if wal else 0
        if not self.due or (size > BRIEF_BYTES and self.in_play()):
            return False
        return shutil.disk_usage(database).free > _FREE_BYTES + size

    def threshold(self) -> str:
        """The size of .wal at which DuckDB is to checkpoint by itself."""
        return "1TiB" if self.in_play() else "16MiB"
