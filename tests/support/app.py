"""The real command and the real app, in processes of their own, on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import forked

MELD = [sys.executable, "-m", "meld_lab"]


def meld(database, *arguments, stdin=None, timeout=300):
    environment = {**os.environ, "MELD_DB": str(database)}
    arguments = list(map(str, arguments))
    if not forked.AVAILABLE:
        options = {"input": stdin, "capture_output": True, "encoding": "utf-8", "env": environment, "timeout": timeout}
        return subprocess.run([*MELD, *arguments], **options)
    with TemporaryDirectory() as folder:
        given, *written = (Path(folder, name) for name in ("in", "out", "err"))
        given.write_text(stdin or "", encoding="utf-8")
        process = forked.ForkedMeld(arguments, environment, Path.cwd(), given, *written)
        try:
            status = process.wait(timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, status, *(file.read_text(encoding="utf-8") for file in written))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class App:
    """With a `command`, such as MELD, it starts from nothing, as a user's does. Without one it starts quickly."""

    def __init__(self, database, *flags, command=None):
        self.database, self.flags, self.command = database, flags, command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.output = database.with_name(f"app-{self.port}.log")
        self.process = None

    def arguments(self):
        return [*(self.command or MELD), *self._options()]

    def _options(self):
        return [
            "--db",
            str(self.database),
            "--port",
            str(self.port),
            "--no-browser",
            "--host",
            "127.0.0.1",
            *self.flags,
        ]

    def start(self):
        with self.output.open("w") as output:
            folder, streams = self.database.parent, (os.devnull, self.output, self.output)
            if forked.AVAILABLE and not self.command:
                self.process = forked.ForkedMeld(self._options(), dict(os.environ), folder, *streams)
            else:
                self.process = subprocess.Popen(self.arguments(), stdout=output, stderr=output, cwd=folder)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=5).close()
                return self
            except (urllib.error.URLError, OSError):
                time.sleep(0.02)
        self.kill()
        raise AssertionError(f"The app did not start:\n{self.output.read_text()}")

    @property
    def key(self):
        """The facilitator's key that --lan prints."""
        return re.search(r"key=([\w-]+)", self.output.read_text())[1]

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
