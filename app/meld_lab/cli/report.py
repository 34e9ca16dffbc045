"""`meld report`."""

from pathlib import Path

import click

from meld_lab.catalogue import report_named, reports
from meld_lab.cli.options import database_option
from meld_lab.exchange.spreadsheet import csv_text
from meld_lab.reports.picking import as_meant, passed_over
from meld_lab.store import jobs
from meld_lab.store.reader import Filters, Reader


@click.command("report")
@click.argument("name", required=False)
@click.option("--simulated", is_flag=True, help="Report on simulated games, not people's.")
@click.option("--mode", "modes", multiple=True, metavar="MODE", help="Only this mode. May be repeated.")
@click.option("--proposals", is_flag=True, help="Include proposed variants.")
@database_option
def command(name: str | None, simulated: bool, modes: tuple[str, ...], proposals: bool, db: Path) -> None:
    """Print a chart's data as CSV. Without NAME, list the reports. It works while the app is running."""
    if name is None:
        width = max(map(len, reports()))
        for report in reports().values():
            click.echo(f"{report.name:{width}}  {report.title}")
        return
    report = report_named(name)
    with jobs.reading(db, as_meant(Filters(modes=modes, simulated=simulated, proposals=proposals))) as reader:
        frame = report.data(reader)
        click.echo(csv_text(frame).encode(), nl=False)  # As text, Windows would alter line breaks within cells.
        if not reader.count():
            _hint(reader)


def _hint(reader: Reader) -> None:
    others = passed_over(reader)
    if others.proposals:
        click.echo("The only games that fit are proposals. Add --proposals to count them.", err=True)
    elif others.other_source and not reader.filters.simulated:
        click.echo("The only games that fit are simulated. Add --simulated to report on them.", err=True)
