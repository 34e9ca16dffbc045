"""Renaming and deleting files. Windows refuses both while any program has the file open."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import TypeVar

T = TypeVar("T")
_RETRY_SECONDS = 2 if os.name == "nt" else 0


def retry_if_locked(action: Callable[..., T], *arguments: object) -> T:
    """Try again for a while on Windows, where a virus scanner or an indexer opens each new file for a moment."""
    deadline = time.monotonic() + _RETRY_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action(*arguments)
        time.sleep(0.05)
    return action(*arguments)


def delete_quietly(*files: Path) -> None:
    """Delete those that can be deleted. For files that do no harm by staying."""
    for file in files:
        with suppress(OSError):
            file.unlink()


def scratch_folder(database: Path) -> TemporaryDirectory[str]:
    """A temporary folder for files that may hold names. If a kill leaves it behind, `scratch_folders` finds it."""
    return TemporaryDirectory(prefix=_scratch_prefix(database), ignore_cleanup_errors=True)


def scratch_folders(database: Path) -> list[Path]:
    return list(Path(gettempdir()).glob(_scratch_prefix(database) + "*"))


def _scratch_prefix(database: Path) -> str:
    return f"meld-{sha256(os.fsencode(database.resolve())).hexdigest()[:12]}-"


@contextmanager
def atomic_write(target: Path, ending: str = ".partial") -> Iterator[Path]:
    """A path to write to. The file there takes the place of `target` if the block succeeds, and is deleted if not."""
    partial = target.with_name(target.name + ending)
    try:
        yield partial
        retry_if_locked(partial.replace, target)
    finally:
        delete_quietly(partial)
