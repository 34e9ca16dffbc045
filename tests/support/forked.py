"""Runs `meld` in a process of its own, forked from one that has done the imports. They take most of a short run."""

import multiprocessing
import os
import subprocess
import sys

AVAILABLE = sys.platform == "linux" and "pytest" in sys.modules
"""Windows cannot fork, macOS's system libraries do not survive it, and benchmarks must time a real start."""
_MAIN = sys.modules["__main__"]


class ForkedMeld:
    """Like a subprocess.Popen, with files for its three streams."""

    def __init__(self, arguments, environment, cwd, stdin, stdout, stderr):
        sys.modules["__main__"] = _MAIN  # AppTest leaves its script there, and the new process would run it.
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["__main__", "tests.support.preloaded"])
        self.args = arguments
        self._process = context.Process(target=_run, args=(arguments, environment, cwd, stdin, stdout, stderr))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


def _run(arguments, environment, cwd, stdin, stdout, stderr):
    from meld_lab.cli import main

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    os.dup2(os.open(stdin, os.O_RDONLY), 0)
    for number, path in ((1, stdout), (2, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), number)
    sys.stdin, sys.argv = os.fdopen(0), ["meld", *arguments]
    main()
