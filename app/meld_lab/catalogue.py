"""Every report, by name."""

from meld_engine.errors import MeldError
from meld_lab.decisions import reports as decisions
from meld_lab.reports import audits, audits_words, lengths, medium, near_misses, proposals, ratings
from meld_lab.reports.report import Report


def reports() -> dict[str, Report]:
    modules = (lengths, near_misses, medium, proposals, decisions, ratings, audits, audits_words)
    return {report.name: report for module in modules for report in module.REPORTS}


def report_named(name: str) -> Report:
    if name not in reports():
        raise MeldError(f"There is no report {name!r}. The reports are: {', '.join(reports())}.")
    return reports()[name]
