"""Every report, by name."""

from functools import cache
from importlib import import_module

from meld_engine.errors import MeldError
from meld_lab.analysis.report import Report

# Modules of this package that each have a tuple REPORTS.
_MODULES: tuple[str, ...] = ("lengths", "near_misses", "medium", "proposals", "decisions", "audits", "audits_words")


@cache
def reports() -> dict[str, Report]:
    modules = [import_module(f"meld_lab.reports.{name}") for name in _MODULES]
    return {report.name: report for module in modules for report in module.REPORTS}


def report_named(name: str) -> Report:
    if name not in reports():
        raise MeldError(f"There is no report {name!r}. The reports are: {', '.join(reports())}.")
    return reports()[name]
