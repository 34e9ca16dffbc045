"""Every report, by name and by page."""

from types import ModuleType

from meld_engine.errors import MeldError
from meld_lab.decisions import reports as decisions
from meld_lab.reports import questions
from meld_lab.reports.comparing import SPLITS
from meld_lab.reports.report import Report


def listed() -> list[Report]:
    modules = [module for module in vars(questions).values() if isinstance(module, ModuleType)]
    return [report for module in (*modules, decisions) for report in module.REPORTS]


def reports() -> dict[str, Report]:
    return {each.name: each for report in listed() for each in map(report.by, SPLITS)}


def report_named(name: str) -> Report:
    if name not in reports():
        raise MeldError(f"There is no report {name!r}. The reports are: {', '.join(reports())}.")
    return reports()[name]
