"""`meld plan`."""

import json
from pathlib import Path

import click

from meld_engine.errors import MeldError
from meld_engine.wording import count, listed
from meld_lab.cli.options import database_option
from meld_lab.waiting import showing_progress

_COLUMNS = ["evening", "slot", "mode", "settings", "seats", "minutes", "why"]


@click.command("plan")
@click.option("--people", required=True, type=int, metavar="N", help="How many are coming.")
@click.option("--evenings", required=True, type=int, metavar="E", help="How many evenings there are.")
@click.option("--minutes", required=True, type=int, metavar="M", help="The minutes of each evening.")
@click.option(
    "--venue",
    type=click.Choice(["hot_seat", "room"], case_sensitive=False),
    default="hot_seat",
    show_default=True,
    help="One keyboard, or phones.",
)
@click.option("--out", metavar="FILE", type=click.Path(path_type=Path), help="Default: standard output.")
@database_option
def command(people: int, evenings: int, minutes: int, venue: str, out: Path | None, db: Path) -> None:
    """Print the agenda that settles the most, as CSV. It stores nothing."""
    import polars as pl

    from meld_lab.cli.output import check_not_database, destination
    from meld_lab.decisions.planning.agenda import check_limits
    from meld_lab.decisions.planning.outlook import briefing
    from meld_lab.decisions.planning.prospects import prospects
    from meld_lab.decisions.planning.scheduler import PlannedEvening, Request, schedule
    from meld_lab.exchange.spreadsheet import write_csv
    from meld_lab.store import jobs
    from meld_lab.store.reader import Filters

    check_limits(people, evenings, minutes)
    check_not_database(out, db)
    with showing_progress("Reading the games"), jobs.reading(db, Filters()) as reader:
        known, all_new = briefing(reader), not reader.count()
    numbers, one_keyboard = [str(number) for number in range(1, people + 1)], venue == "hot_seat"
    each_evening = [PlannedEvening(number, minutes, numbers) for number in range(1, evenings + 1)]
    with showing_progress("Planning"):
        slots = schedule(Request(known, each_evening, one_keyboard, numbers if all_new else ()))
    if not slots:
        raise MeldError(f"At your players' pace no game fits in {minutes} minutes. Allow more, or play on phones.")
    rows = []
    for evening in range(1, evenings + 1):
        for number, slot in enumerate((slot for slot in slots if slot.evening == evening), 1):
            for game in slot.games:
                why = f"{game.why} Add {count(game.ai, 'AI seat')}." if game.ai else game.why
                settings, seats = json.dumps(game.settings), "+".join(game.seats)
                rows.append((evening, number, game.mode, settings, seats, game.minutes, why))
    with destination(out) as stream:
        write_csv([pl.DataFrame(rows, _COLUMNS, orient="row")], stream, bom=out is not None)
    if still_open := [each.title for each in prospects(known, slots, one_keyboard) if each.stays_open]:
        click.echo(f"These will stay open: {listed(still_open)}.", err=True)
