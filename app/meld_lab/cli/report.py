"""`meld report`."""

from datetime import datetime
from pathlib import Path
from typing import Any, get_args

import click

from meld_engine.commands import Venue
from meld_engine.errors import MeldError
from meld_lab.cli.options import database_option
from meld_lab.waiting import showing_progress

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command("report")
@click.argument("name", required=False)
@click.option("--out", metavar="FILE", type=click.Path(path_type=Path), help="Default: standard output.")
@click.option("--playtest", "playtests", multiple=True, metavar="NAME", help="Only this playtest, by name or id.")
@click.option("--mode", "modes", multiple=True, metavar="MODE", help="Only this mode.")
@click.option("--players", "sizes", multiple=True, type=click.IntRange(2, 10), metavar="N", help="Only this room size.")
@click.option("--venue", "venues", multiple=True, metavar="VENUE", help=f"Only one of {', '.join(get_args(Venue))}.")
@click.option("--from", "first", type=_DAY, metavar="YYYY-MM-DD", help="Only evenings from this day on.")
@click.option("--to", "last", type=_DAY, metavar="YYYY-MM-DD", help="Only evenings up to this day.")
@click.option("--without", multiple=True, metavar="GAME", help="Leave this game out, by id or imported name.")
@click.option("--simulated", is_flag=True, help="Report on simulated games, not people's.")
@click.option("--ai", is_flag=True, help="Include games with AI seats.")
@click.option("--proposals", is_flag=True, help="Include proposed variants.")
@click.option("--house-rules", is_flag=True, help="Include house rules in reports that cannot keep them apart.")
@database_option
def command(
    name: str | None,
    out: Path | None,
    first: datetime | None,
    last: datetime | None,
    house_rules: bool,
    db: Path,
    **others: Any,
) -> None:
    """Print a chart's data as CSV. Without NAME, list the reports. It works while the app is running.

    A report that is listed with -by-size is a measure. It takes one or two of -by-player, -by-seat, -by-seed,
    -by-round, -by-previous, -by-evening, -by-experience, and -by- with any setting, as in
    timeouts-by-player-by-round-seconds. --playtest, --mode, --players, --venue and --without may be repeated.

    `meld report playtest --out FILE.html` writes one page on all the chosen games, for the team.
    """
    from meld_lab.catalogue import report_named, reports
    from meld_lab.cli.output import check_not_database, destination
    from meld_lab.exchange.spreadsheet import write_csv
    from meld_lab.reports.picking import as_meant, check_names, flags_to_add
    from meld_lab.reports.summaries.playtest import playtest_html
    from meld_lab.store import jobs
    from meld_lab.store.reader import Filters

    if name is None:
        if out:
            raise MeldError("Name the report to write. Without --out, meld report lists them.")
        width = max(map(len, reports()))
        for each in reports().values():
            click.echo(f"{each.name:{width}}  {each.title}")
        return
    report = None if name == "playtest" else report_named(name)
    if first and last and first > last:
        raise MeldError("--from is after --to, so no game can fit. Swap them.")
    if report is None and not (out and out.suffix.lower() in (".html", ".htm")):
        raise MeldError("The playtest's report is a web page. Name its file, as in --out playtest.html.")
    if out and out.suffix.lower() in (".xlsx", ".zip", ".parquet"):
        raise MeldError("A report is written as CSV. Name a .csv file.")
    check_not_database(out, db)
    filters = Filters(
        first_day=first.date() if first else None,
        last_day=last.date() if last else None,
        house_rules="pooled" if house_rules else "apart",
        **others,
    )
    with showing_progress("Reading the games"), jobs.reading(db, as_meant(filters)) as reader:
        check_names(filters, reader)
        hint = flags_to_add(reader, bool(report and report.pools_rules))
        content = report.data(reader) if report else playtest_html(reader)
    with destination(out) as stream:
        if isinstance(content, str):
            stream.write(content.encode())
        else:
            write_csv([content], stream, bom=out is not None)
    if hint:
        click.echo(hint, err=True)
