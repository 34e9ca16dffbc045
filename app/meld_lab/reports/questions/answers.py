"""What did players answer to the designer's own questions?"""

import polars as pl

from meld_engine.wording import count, listed
from meld_lab.reports.rates import estimates, interval_chart
from meld_lab.reports.report import Chart, Report, ReportChoice
from meld_lab.reports.style import mode_title
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.stats.measure import Measure
from meld_lab.store.formats import MARKS
from meld_lab.store.reader import Reader

ALL = "all"
"""In the column `mode`: a question's answers taken together."""
_MIDDLE = (1 + MARKS) / 2
_MEASURES = {
    "scale": Measure(f"Average answer, from 1 to {MARKS}", "marks", "player", "answer"),
    "choice": Measure("Share of the answers", "share", "player", "answer"),
}
_COLUMNS = pl.Schema(
    dict.fromkeys(("question", "kind", "mode", "answer"), pl.String())
    | dict.fromkeys(("estimate", "low", "high"), pl.Float64())
    | dict.fromkeys(("total", "count", "players"), pl.Int64())
)


def answers(reader: Reader, question: str | None = None) -> pl.DataFrame:
    """A row for each scale and for each of a choice's answers; then by mode, if it was asked after several."""
    given = reader.frame("reports/answers")
    if question is not None:
        given = given.filter(question=question)
    parts = given.partition_by("question", maintain_order=True)
    return pl.concat([pl.DataFrame(schema=_COLUMNS), *map(_estimated, parts)])


def _estimated(given: pl.DataFrame) -> pl.DataFrame:
    kind, options = given["kind"][0], given["options"][0].to_list()
    together = given.with_columns(mode=pl.lit(ALL))
    given = pl.concat([together, given]) if given["mode"].n_unique() > 1 else together
    if kind == "scale":
        totals = {f"1: {options[0]}, {MARKS}: {options[-1]}": pl.col("value")}
    else:
        totals = {option: pl.col("value") == number for number, option in enumerate(options, 1)}
    rows = [
        estimates(
            given.with_columns(answer=pl.lit(answer), total=total.cast(pl.Int64), count=1),
            ["question", "kind", "mode", "answer"],
            _MEASURES[kind],
        )
        for answer, total in totals.items()
    ]
    return pl.concat(rows).select(_COLUMNS.names()).sort(pl.col("mode") != ALL, "mode", maintain_order=True)


def findings(frame: pl.DataFrame) -> dict[str, str]:
    """By question, what its answers say."""
    parts = frame.filter(mode=ALL).partition_by("question", maintain_order=True)
    return {part["question"][0]: _of_scale(part) if part["kind"][0] == "scale" else _of_choice(part) for part in parts}


def _of_scale(part: pl.DataFrame) -> str:
    row = part.row(0, named=True)
    average = f"The average is {row['estimate']:.1f} ({row['answer']}), from {count(row['players'], 'player')}."
    if row["players"] < MIN_UNITS:
        return f"{average} That is too few to be sure."
    if row["low"] <= _MIDDLE <= row["high"]:
        return f"{average} It is not clearly on either side of the middle."
    return f"{average} It is clearly {'above' if row['low'] > _MIDDLE else 'below'} the middle."


def _of_choice(part: pl.DataFrame) -> str:
    top, *others = part.sort("total", descending=True, maintain_order=True).to_dicts()
    tally = f"{top['total']:,} of {count(top['count'], 'answer')}"
    players = count(top["players"], "player")
    if level := [row for row in others if row["total"] == top["total"]]:
        names = listed([f"“{row['answer']}”" for row in (top, *level)])
        return f"{names} are level, each with {tally} from {players}."
    leads = f"“{top['answer']}” leads, with {tally} from {players}."
    if top["players"] >= MIN_UNITS and top["low"] > min(0.5, max((row["high"] for row in others), default=1)):
        return f"{leads} That is a clear lead."
    return f"{leads} That could still be chance."


def _finding(frame: pl.DataFrame) -> str:
    return " ".join(f"{question} {finding}" for question, finding in findings(frame).items())


def _chart(frame: pl.DataFrame) -> Chart:
    """Of the first question, since scales and choices share no axis."""
    question, kind = frame["question"][0], frame["kind"][0]
    frame = frame.filter(question=question)
    titles = {mode: "All answers" if mode == ALL else mode_title(mode) for mode in frame["mode"]}
    mode = pl.col("mode").replace(titles)
    label = mode if kind == "scale" else pl.col("answer") if len(titles) == 1 else mode + " · " + pl.col("answer")
    return interval_chart(frame, label, _MEASURES[kind])


REPORTS = (
    Report(
        "answers",
        "Answers to your questions",
        "The line is the 95% range, by player, so one person's many answers do not pass for many people's. A lead "
        "is clear once its interval lies above one half, or above every other answer's interval.",
        answers,
        _chart,
        "Nobody has answered a question of yours about these games. Add questions on the Plan page.",
        finding=_finding,
        choice=ReportChoice(
            "question",
            "Question",
            lambda reader: reader.frame("reports/answers")["question"].unique(maintain_order=True).to_list(),
        ),
    ),
)
