"""`meld plan`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from meld_engine.errors import MeldError
from meld_engine.wording import count, listed
from meld_lab.cli.options import database_option
from meld_lab.waiting import showing_progress

if TYPE_CHECKING:
    from meld_lab.play.venues import LiveVenue

_COLUMNS = ["evening", "slot", "mode", "settings", "seats", "minutes", "why", "starts"]


@click.command("plan")
@click.option("--people", required=True, type=int, metavar="N", help="How many are coming.")
@click.option("--evenings", required=True, type=int, metavar="E", help="How many evenings there are.")
@click.option("--minutes", required=True, type=int, metavar="M", help="The minutes of each evening.")
@click.option(
    "--venue",
    type=click.Choice(["hot_seat", "slips", "room"], case_sensitive=False),
    default="hot_seat",
    show_default=True,
    help="One keyboard, slips of paper, or phones.",
)
@click.option("--room-size", type=click.IntRange(2, 10), metavar="N", help="The size that most Arena games get.")
@click.option("--out", metavar="FILE", type=click.Path(path_type=Path), help="Default: standard output.")
@database_option
def command(
    people: int, evenings: int, minutes: int, venue: "LiveVenue", room_size: int | None, out: Path | None, db: Path
) -> None:
    """Print an agenda for the open questions, as CSV. It stores nothing."""
    import polars as pl

    from meld_lab.cli.output import check_not_database, destination
    from meld_lab.decisions.planning.agenda import Agenda, People, check_limits, replanned
    from meld_lab.decisions.planning.outlook import briefing, unasked
    from meld_lab.exchange.spreadsheet import write_csv
    from meld_lab.store import jobs
    from meld_lab.store.reader import Filters

    check_limits(people, evenings, minutes)
    check_not_database(out, db)
    with showing_progress("Reading the games"), jobs.reading(db, Filters()) as reader:
        known, all_new = briefing(reader), not reader.count()
    numbers = tuple(str(number) for number in range(1, people + 1))
    with showing_progress("Planning"):
        agenda = Agenda(known, evenings, minutes, venue, room_size)
        agenda = replanned(agenda, People(numbers, numbers, numbers if all_new else ()))
    if not agenda.slots:
        raise MeldError(f"At your players' pace no game fits in {minutes} minutes. Allow more, or play on phones.")
    rows = []
    for evening in agenda.evenings:
        played = [(starts, slot) for starts, slot in agenda.timetable(evening) if slot.games]
        for number, (starts, slot) in enumerate(played, 1):
            for game in slot.games:
                why = f"{game.why} Add {count(game.ai, 'AI seat')}." if game.ai else game.why
                settings, seats = json.dumps(game.settings), "+".join(game.seats)
                rows.append((evening, number, game.mode, settings, seats, game.minutes, why, starts))
    with destination(out) as stream:
        write_csv([pl.DataFrame(rows, _COLUMNS, orient="row")], stream, bom=out is not None)
    if still_open := [each.title for each in unasked(known, agenda.slots)]:
        click.echo(f"These will stay open: {listed(still_open)}.", err=True)
