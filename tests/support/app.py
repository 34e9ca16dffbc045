"""The real command and the real app, in processes of their own, on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request

MELD = [sys.executable, "-m", "meld_lab"]


def meld(database, *arguments, stdin=None, timeout=300):
    environment = {**os.environ, "MELD_DB": str(database)}
    command = [*MELD, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", env=environment, timeout=timeout)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class App:
    def __init__(self, database, *flags, command=MELD):
        self.database, self.flags, self.command = database, flags, command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.output = database.with_name(f"app-{self.port}.log")
        self.process = None

    def arguments(self):
        own = ["--db", str(self.database), "--port", str(self.port), "--no-browser", "--host", "127.0.0.1"]
        return [*self.command, *own, *self.flags]

    def start(self):
        with self.output.open("w") as output:
            self.process = subprocess.Popen(self.arguments(), stdout=output, stderr=output, cwd=self.database.parent)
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
