import json
from pathlib import Path

import pytest

from meld_lab.play.referee import referee_line
from tests.support.app import meld

LINES = Path(__file__).with_name("examples.jsonl").read_text(encoding="utf-8").splitlines()
PAIR = json.loads(LINES[0])


@pytest.mark.parametrize("line", LINES, ids=lambda line: json.loads(line)["id"])
def test_worked_examples(line):
    assert referee_line(line) == json.loads(line)["expect"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"mode": "chess"}, "no mode 'chess'"),
        ({"players": ["Ana"]}, "exactly 2"),
        ({"players": ["Ana", "Ana"]}, "two seats"),
        ({"settings": {"quota": 1}}, "no setting 'quota'"),
        ({"seeds": []}, "another Seed"),
        ({"seeds": ["two words"]}, "not a valid word"),
        ({"rounds": [{"Zed": []}]}, "'Zed'"),
        ({"rounds": [{"Ana": [["water", -1]]}]}, ">= 0"),
        ({"rounds": [{"Ana": ["water"]}]}, "Expected `array`"),
        ({"mode": "duos", "players": ["Ana", "Cy", "Bo", "Dee"]}, "exactly one team"),
    ],
)
def test_a_script_that_is_no_game_gets_an_error_with_its_id(change, message):
    result = referee_line(json.dumps(PAIR | change))
    assert result["id"] == "pair" and message in result["error"]


def test_the_command_goes_on_after_bad_lines_exits_1_and_stores_nothing(database):
    done = meld(database, "referee", "-", stdin="\n".join(["\ufeff" + LINES[0], "{", "", "[]", LINES[2]]))
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [result.get("outcome", "error") for result in results] == ["matched", "error", "error", "matched"]
    assert (done.returncode, done.stderr, database.exists()) == (1, "", False)
