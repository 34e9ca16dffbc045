"""Every report, by name and by page."""

from types import ModuleType

from meld_engine.errors import MeldError
from meld_lab.reports import questions
from meld_lab.reports.comparing import LISTED_SPLITS, splits
from meld_lab.reports.report import Report


def listed() -> list[Report]:
    # Imported here so that `meld report` loads the board, and SQLModel with it, only for one of its own reports.
    from meld_lab.decisions import reports as decisions

    return [*_questions(), *decisions.REPORTS]


def _questions() -> list[Report]:
    modules = [module for module in vars(questions).values() if isinstance(module, ModuleType)]
    return [report for module in modules for report in module.REPORTS]


def reports() -> dict[str, Report]:
    return {each.name: each for report in listed() for each in map(report.by, LISTED_SPLITS)}


def report_named(name: str) -> Report:
    for among in (_questions, listed):
        every = {each.name: each for report in among() for each in map(report.by, splits())}
        if name in every:
            return every[name]
    if (whole := every.get(name.partition("-by-")[0])) and whole.splits:
        endings = ", ".join(split.suffix for split in splits() if split.suffix)
        raise MeldError(f"There is no report {name!r}. {whole.name} can end in: {endings}.")
    raise MeldError(f"There is no report {name!r}. The reports are: {', '.join(reports())}.")
