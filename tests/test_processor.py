"""On an old processor the lab gives advice, where Polars or DuckDB would crash. QEMU plays such processors."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.support.app import MELD, App

QEMU = shutil.which("qemu-x86_64")
NOTEBOOK = """
import meld_lab
try:
    meld_lab.Lab()
except meld_lab.MeldError as error:
    raise SystemExit(error)
"""
emulated = pytest.mark.skipif(not QEMU or platform.machine() != "x86_64", reason="It needs qemu-user, on x86-64.")


def last_words(arguments, **environment):
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=180, env=os.environ | environment)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    return done.stderr.splitlines()[-1]


@pytest.mark.slow
@emulated
@pytest.mark.skipif(bool(find_spec("_polars_runtime_compat")), reason="The advice has been followed here.")
@pytest.mark.parametrize("way_in", ["app", "command", "notebook"])
def test_where_polars_cannot_run_the_pip_command_is_given(way_in, database):
    """As on Windows and macOS without AVX2: DuckDB runs, and Polars lacks an instruction."""
    arguments = {
        "app": App(database).arguments(),
        "command": [*MELD, "export", "games"],
        "notebook": [sys.executable, "-c", NOTEBOOK],
    }[way_in]
    said = last_words([QEMU, "-cpu", "Haswell,-pclmulqdq", *arguments])
    assert said == f'{shlex.quote(sys.executable)} -m pip install "polars[rtcompat]"'


@pytest.mark.slow
@emulated
def test_where_duckdb_cannot_run_the_reason_is_given(tmp_path):
    """QEMU would show the host's /proc/cpuinfo, and run a child on the host's processor, so both are supplied."""
    (tmp_path / "proc").mkdir()
    (tmp_path / "proc" / "cpuinfo").write_text("processor\t: 0\nflags\t\t: fpu sse sse2 ssse3 sse4_1 sse4_2 popcnt\n")
    python = tmp_path / "python"
    python.write_text(
        f'#!/bin/sh\nexec {shlex.join([QEMU, "-cpu", "Nehalem", "-L", str(tmp_path), sys.executable])} "$@"'
    )
    python.chmod(0o700)
    start = f"import os, sys; os.chdir({str(tmp_path)!r}); sys.executable = {str(python)!r}\n"
    for way_in in (NOTEBOOK, "import meld_lab.cli; meld_lab.cli.main()"):
        assert "lacks AVX2, which the DuckDB library needs" in last_words([python, "-c", start + way_in, "backup"])
