"""Playtests that arrive as game scripts, read through the commands."""

import io

import polars as pl
from click.testing import CliRunner

from meld_lab import cli
from tests.decisions.friends import Friends, script_of

PROGRAMME = [("points", {}), ("points", {"ending": "target"}), ("elimination", {}), ("points", {})]


def test_three_imported_evenings_of_made_up_words_give_targets_that_meet_the_aim(database, tmp_path):
    def meld(*arguments):
        result = CliRunner().invoke(cli.meld, [*arguments, "--db", str(database)])
        assert result.exit_code == 0, result.output
        return result.stdout

    friends, scripts = Friends(1, 8, False, matching=0.6, seconds=8), tmp_path / "evenings.jsonl"
    scripts.write_text("\n".join(script_of(*game) for game in friends.games(3, PROGRAMME)))
    meld("import", str(scripts))

    rows = pl.read_csv(io.StringIO(meld("report", "recommendations")))
    targets = rows.filter(mode="points", setting="target")
    assert set(targets["basis"]) == {"9 games by 8 people"}
    for size in (4, 6, 8, 10):
        minutes_to, _ = friends.true_scoring(size, teams=False)
        assert 3 <= minutes_to(int(targets.filter(players=size)["value"].item())) <= 7
    duos = rows.filter(mode="duos", setting="target", players=6).row(0, named=True)
    assert (duos["basis"], duos["settled"]) == ("the simulator alone", False)
    assert 3 <= friends.true_scoring(6, teams=True)[0](int(duos["value"])) <= 7  # It has been refitted to their Points.

    verdicts = dict(pl.read_csv(io.StringIO(meld("report", "decisions"))).select("card", "verdict").rows())
    assert [verdicts[card] for card in ("Points Target", "Duos Target")] == ["change", "not enough data"]
