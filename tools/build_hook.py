"""Stops an install that cannot succeed, with advice. Otherwise pip would try to compile pyarrow, and fail obscurely.

An environment marker cannot do this: since Python 3.12, an x64 Python on an ARM laptop also says that it is on ARM64.
"""

import sysconfig
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_ADVICE = """
This is a Python for {kind} Windows, and Streamlit cannot be installed in it, since pyarrow has no build for it.
1. Install Python from python.org with the "Windows installer (64-bit)", which runs on ARM laptops too.
2. Delete the folder .venv. `py --list` shows your Pythons: pick one without -arm64 or -32, such as -V:3.13.
3. Install again, with that after `py`: py -V:3.13 -m venv .venv
"""
_UNSUPPORTED = {"win-arm64": "ARM", "win32": "32-bit"}


class CheckPython(BuildHookInterface):  # type: ignore[type-arg]  # Its parameters are no stable part of hatchling.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if kind := _UNSUPPORTED.get(sysconfig.get_platform()):
            raise SystemExit(_ADVICE.format(kind=kind))
