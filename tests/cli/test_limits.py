"""What the commands read: any encoding that people save, and a quick refusal past each limit."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from meld_lab import cli
from meld_lab.cli import input_lines

PAIR = {"id": "é", "mode": "classic_pair", "players": ["A", "B"], "seeds": ["river"]}


def run(*arguments, stdin=None):
    return CliRunner().invoke(cli.meld, arguments, input=stdin, catch_exceptions=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_words_and_scripts_are_read_however_they_were_saved(encoding, end):
    checked = run("words", "check", stdin=end.join(["café", "", "two words", "l’eau", ""]).encode(encoding))
    assert checked.stdout.split() == ["ok", "invalid", "invalid", "ok"]
    assert ("Windows-1252" in checked.stderr) == (encoding == "cp1252")
    line = json.dumps(PAIR | {"rounds": [{"A": [["Café", 1]], "B": [["café", 2]]}]}, ensure_ascii=False)
    results = run("referee", "-", stdin=((line + end) * 2).encode(encoding)).stdout.splitlines()
    assert [json.loads(result)["played"] for result in results] == [{"A": ["café"], "B": ["café"]}] * 2


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["words", "check", "--theme", "sea " * 25_000], "", "at most 200 characters"),
        (["words", "suggest", "--theme", "sea " * 25_000], "", "at most 200 characters"),
        (["words", "seeds", "sea " * 25_000], "", "at most 200 characters"),
        (["words", "check"], "sun\n" + "a" * 100_001, "Line 2 is longer than the limit of 100,000"),
        (["words", "suggest"], "sun " * 101, "Line 1 has over 100 reference words"),
        (["words", "check"], bytes(range(256)), "not a text file"),
        (["simulate", "--mode", "points", "--players", "4", "--games", "1000001"], "", "1<=x<=1000000"),
        (["simulate", "--mode", "points", "--players", "4", "--games", "1", "--seed", "9" * 99], "", "--seed"),
        (
            ["simulate", "--mode", "points", "--players", "4", "--games", "1", "--set", "theme=" + "sea " * 25_000],
            "",
            "at most 60",
        ),
        (["referee", "-"], json.dumps(PAIR | {"rounds": [{}] * 10_001}), "10,001 Rounds, and the limit is 10,000"),
        (["referee", "-"], json.dumps(PAIR | {"rounds": [{"A": [["1", 1]] * 1001}]}), "1,001 tries"),
        (["referee", "-"], json.dumps(PAIR | {"settings": {"theme": "sea " * 25_000}}), "at most 60 characters"),
        (["referee", "-"], json.dumps(PAIR | {"about": "a" * 5_000_000}), "limit of 5,000,000 characters"),
    ],
    ids=range(13),
)
def test_input_past_a_limit_is_refused_in_a_few_words(arguments, stdin, message, database):
    result = run("--db", str(database), *arguments, stdin=stdin)
    assert result.exit_code and message in result.output and len(result.output) < 600


def test_too_much_input_is_refused(monkeypatch):
    monkeypatch.setattr(input_lines, "MOST_BYTES", 10)
    assert "larger than the limit" in run("words", "check", stdin="sun\n" * 3).stderr


def test_help_loads_no_reader_and_a_line_is_answered_before_the_next_is_sent():
    program = """
import sys
from meld_lab.cli import meld
meld(["--help"], standalone_mode=False)
print("loaded:", {"chardet"} & set(sys.modules), flush=True)
meld(["words", "check"])
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes, text=True, bufsize=1) as process:
        assert next(line for line in process.stdout if line.startswith("loaded:")) == "loaded: set()\n"
        for word, verdict in (("sun", "ok\n"), ("r2d2", "invalid\n")):
            process.stdin.write(word + "\n")
            assert process.stdout.readline() == verdict
