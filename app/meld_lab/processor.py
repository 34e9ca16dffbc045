"""Advice in place of a crash on a processor without AVX2, which Polars' usual build and DuckDB's for Linux need.

On other processors it loads neither of them early.
"""

import os
import platform
import shlex
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from meld_engine.errors import MeldError

_WARNING = "Missing required CPU features"
"""How Polars' warning begins. It comes just before the code that would crash is loaded."""


@contextmanager
def advice_on_old_processors() -> Iterator[None]:
    """For a block that may import DuckDB or Polars."""
    if sys.platform == "linux" and _linux_lacks_avx2() and _duckdb_crashes():
        raise MeldError(
            "This processor lacks AVX2, which the DuckDB library needs on Linux, so the lab cannot run here. "
            "Use a newer laptop, or Windows or macOS. In a virtual machine, choose the host's processor type."
        )
    if sys.platform == "win32" and platform.machine() == "ARM64":
        # Under emulation Polars' check itself fails. pyproject.toml gives these laptops the build that needs none.
        os.environ.setdefault("POLARS_SKIP_CPU_CHECK", "1")
    warnings.filterwarnings("error", _WARNING, RuntimeWarning)
    try:
        yield
    except RuntimeWarning as warning:
        if not str(warning).startswith(_WARNING):
            raise
        raise MeldError(_polars_advice()) from None


def _linux_lacks_avx2() -> bool:
    with suppress(OSError), Path("/proc/cpuinfo").open("rb") as lines:
        return b"avx2" not in next(
            (line for line in lines if line.startswith(b"flags")), b"avx2"
        )  # Only x86 has these.
    return False


def _duckdb_crashes() -> bool:
    """It has no check of its own. One that was compiled on this machine would run."""
    import subprocess

    return subprocess.run([sys.executable, "-c", "import duckdb"], capture_output=True).returncode < 0


def _polars_advice() -> str:
    windows = sys.platform == "win32"
    python = "& '" + sys.executable.replace("'", "''") + "'" if windows else shlex.quote(sys.executable)
    advice = (
        "The usual build of the Polars library would crash on this processor. "
        f"Install its build for older ones{', in PowerShell,' if windows else ','} and then start again:\n"
        f'{python} -m pip install "polars[rtcompat]"'
    )
    if sys.platform == "darwin":
        advice += "\nIf this Mac has Apple silicon, this Python is an Intel one. One from python.org would be faster."
    return advice
