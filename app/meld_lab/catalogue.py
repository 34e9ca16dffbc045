"""Every report, by name: the fixed ones, and each measure under any split."""

from types import ModuleType

from meld_engine.errors import MeldError
from meld_lab.reports import questions
from meld_lab.reports.breakdown import Breakdown
from meld_lab.reports.measures import MEASURES
from meld_lab.reports.report import Report
from meld_lab.reports.splits import splits

_LISTED_SPLITS = ("size", "venue", "preset")
"""The others would fill a list with hundreds of names."""


def listed() -> list[Report]:
    """The fixed reports, and the measures unsplit."""
    # Imported here so that `meld report` loads the board, and SQLModel with it, only for one of its own reports.
    from meld_lab.decisions import reports as decisions

    unsplit = {metric.name: Breakdown(metric).report() for metric in MEASURES}
    return [*(unsplit | fixed()).values(), *decisions.REPORTS]


def fixed() -> dict[str, Report]:
    modules = [module for module in vars(questions).values() if isinstance(module, ModuleType)]
    return {report.name: report for module in modules for report in module.REPORTS}


def reports() -> dict[str, Report]:
    split = [Breakdown(metric, (splits()[name],)).report() for metric in MEASURES for name in _LISTED_SPLITS]
    return {report.name: report for report in (*listed(), *split)}


def breakdown_named(name: str) -> Breakdown | None:
    """None if it names no measure. Modes are always kept apart, so `-by-mode` adds nothing."""
    measure, *endings = name.split("-by-")
    if (metric := next((each for each in MEASURES if each.name == measure), None)) is None:
        return None
    if set(endings) - {"mode", *splits()}:
        known = ", ".join(f"-by-{each}" for each in splits())
        raise MeldError(f"There is no report {name!r}. {measure} can end in one or two of: {known}.")
    return Breakdown(metric, tuple(splits()[ending] for ending in endings if ending != "mode"))


def report_named(name: str) -> Report:
    if report := fixed().get(name):
        return report
    if breakdown := breakdown_named(name):
        return breakdown.report()
    every = {report.name: report for report in listed()}
    if name not in every:
        raise MeldError(f"There is no report {name!r}. The reports are: {', '.join(every)}.")
    return every[name]
