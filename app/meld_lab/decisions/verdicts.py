"""Keep, change or not enough data. A verdict needs five units and a whole interval on one side of the aim."""

from dataclasses import replace

import polars as pl

from meld_engine.wording import count
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Card, Default, Finding, Proposal, Question, Source
from meld_lab.decisions.evidence import Evidence, weigh
from meld_lab.decisions.recommend import Ladder, better_value, leaner_value, observed
from meld_lab.stats.estimators import MIN_UNITS


def by_value(card: Default, aim: Aim, source: Source) -> Finding:
    return judge_default(card, aim, source.observe(f"decisions/{card.name}", ladder=card.values(aim)))


def by_measure(card: Question, aim: Aim, source: Source) -> Finding:
    return judge_question(card, aim, source.observe(f"decisions/{card.name}"))


def judge_default(card: Default, aim: Aim, observations: pl.DataFrame) -> Finding:
    parts = observations.sort("value").partition_by("value", as_dict=True)
    ladder = {int(value): _for_value(card, value, rows) for (value,), rows in parts.items()}
    wanted = judged = aim.judged or int(card.setting.default or 0)
    remarks = []
    if wanted not in ladder and ladder and not aim.judged:
        judged = int(observations["played"].mode().sort()[-1])
        remarks.append(f"No game tells about the rulebook's {card.label(wanted)}, so this judges what was played.")
    finding = _weighed(card, aim, card.label(judged), ladder.get(judged))
    if (evidence := finding.evidence) is None:
        return finding
    remarks += _where_from(card, judged, evidence)
    if finding.verdict == "keep" and not observed(evidence):
        remarks.append("Most games stopped short, so this is only a projection. Play some to the end to confirm it.")
        unfinished = 2 * evidence.cut_short - evidence.games
        finding = replace(finding, verdict="not enough data", more_games=unfinished)
    choice = None
    if finding.verdict == "keep":
        choice = leaner_value(card, aim, judged, ladder)
    elif aim.side(evidence.estimate.value) and not evidence.estimate.provisional:
        choice = better_value(card, aim, judged, ladder)
    shown = {judged}
    if choice:
        value, basis = choice
        proposal = Proposal(card.label(value), {**card.needs, card.setting_name: value}, basis)
        finding, shown = replace(finding, proposal=proposal), {judged, value}
    shown |= set(observations["played"].drop_nulls().value_counts(sort=True)["played"].head(3))
    others = tuple((card.label(value), ladder[value]) for value in ladder if value in shown)
    for value in sorted(shown - {judged}):
        played = ladder[value].observations["played"] if value in ladder else pl.Series()
        if value in played and played.ne_missing(value).any():
            remarks.append(f"The row of {card.label(value)} also draws on games with a higher value.")
    if choice and choice[0] in ladder:
        remarks += _unlike(card, judged, choice[0], ladder)
    return replace(finding, remarks=(*remarks, *finding.remarks), others=others)


def judge_question(card: Question, aim: Aim, observations: pl.DataFrame) -> Finding:
    finding = _weighed(card, aim, card.current, weigh(card.measure, observations))
    remarks = []
    if card.sides and observations.height and not finding.evidence:
        rated, unrated = card.sides if observations["first"][0] else card.sides[::-1]
        remarks.append(f"So far {count(observations.height, 'rating')} of {rated}, and none of {unrated}.")
    if card.aside and finding.evidence:
        remarks.append(card.aside.format(count(int(observations["aside"].sum()), card.measure.observation)))
    if finding.verdict == "change":
        basis = "" if card.settings is not None else "No setting does this, so there is no preset to save."
        finding = replace(finding, proposal=Proposal(card.alternative, card.settings, basis))
    others = ((card.current, finding.evidence),) if finding.evidence else ()
    return replace(finding, remarks=(*remarks, *finding.remarks), others=others)


def _weighed(card: Card, aim: Aim, current: str, evidence: Evidence | None) -> Finding:
    if evidence is None:
        fewest = MIN_UNITS if card.measure.unit == "group" else 2 if card.signed else 1
        return Finding(card, aim, current, None, "not enough data", more_games=fewest)
    side, cautions = aim.settles(evidence.estimate), tuple(evidence.cautions())
    if side is None:
        crossed = [edge for edge in aim.edges if evidence.estimate.low <= edge <= evidence.estimate.high] or aim.edges
        more = max(filter(None, (evidence.games_needed(edge, abs(edge) / 4) for edge in crossed)), default=None)
        return Finding(card, aim, current, evidence, "not enough data", more_games=more, remarks=cautions)
    return Finding(card, aim, current, evidence, "change" if side else "keep", remarks=cautions)


def _for_value(card: Default, value: int, rows: pl.DataFrame) -> Evidence:
    """People play to the rule in force, so games under this very value speak alone once there are enough."""
    evidence = weigh(card.measure, rows.filter(pl.col("played") == value))
    if evidence is None or evidence.estimate.provisional:
        evidence = weigh(card.measure, rows)
    assert evidence
    return evidence


def _where_from(card: Default, value: int, evidence: Evidence) -> list[str]:
    rows, remarks = evidence.observations, []
    if borrowed := rows.filter(pl.col("played").ne_missing(value))["game_key"].n_unique():
        setting = "a higher Target or none" if card.needs else "a higher value"
        remarks.append(f"Games with {setting} stand in for this one: {borrowed:,} of {evidence.games:,}.")
    if evidence.cut_short:
        remarks.append(f"{evidence.cut_short:,} of {count(evidence.games, 'game')} stopped short.")
    sizes = rows["players"].unique().sort()
    if card.measure.scale == "minutes" and sizes[-1] - sizes[0] >= 3:
        remarks.append(f"Rooms of {sizes[0]} to {sizes[-1]} are pooled, and size matters here: filter by Players.")
    return remarks


def _unlike(card: Default, judged: int, proposed: int, ladder: Ladder) -> list[str]:
    """Where the row of the proposed value is weaker evidence than it looks."""
    own, other, remarks = ladder[judged].observations, ladder[proposed].observations, []
    if proposed not in other["played"]:
        remarks.append(f"Nobody played {card.label(proposed)}: its row is worked out from games with a higher value.")
    if set(own.select("mode", "venue").unique().rows()) != set(other.select("mode", "venue").unique().rows()):
        remarks.append(
            f"The rows of {card.label(judged)} and {card.label(proposed)} come from different modes, or from one "
            "keyboard and from phones, which may be the real difference. Filter to compare like with like."
        )
    return remarks
