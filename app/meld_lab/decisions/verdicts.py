"""From a card's observations to its finding: the best guess, and apart from that, whether it is settled."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import polars as pl

from meld_engine.registry import MODES, USUAL_ROOM_SIZE
from meld_engine.settings import Value
from meld_engine.wording import count
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Card, NumberCard, QuestionCard
from meld_lab.decisions.evidence import DATED, Curve, Evidence
from meld_lab.decisions.finding import Finding, Guess, NextGame, Reading, Status
from meld_lab.decisions.wording import shown
from meld_lab.simulation.predictions import Predictions
from meld_lab.stats.posterior import MoreGames
from meld_lab.stats.sequential import FEWEST_GAMES
from meld_lab.store.tables import Decision

_SURE, _LIKELY = 0.9, 0.7
_CLEARLY_BETTER, _AS_GOOD = 0.08, 0.02
"""Differences in the chance of meeting an aim with two ends."""
_OPEN: Status = "not enough data"


def judge(
    card: Card,
    aim: Aim,
    games: pl.DataFrame,
    predictions: Predictions,
    checked: bool = True,
    decision: Decision | None = None,
) -> Finding:
    """`games` are the card's observations. `checked` also looks for subsets of them that disagree.

    A number is judged at its `decision`, if it has one. A question is always judged from the written rule.
    """
    evidence: Evidence | None
    if isinstance(card, NumberCard):
        finding, evidence = _judge_default(card, aim, games, card.estimate(card, games, predictions), decision)

        def estimate(part: pl.DataFrame) -> Evidence | None:
            return card.estimate(card, part, predictions)(int(finding.current or 0), finding.main.players or 0)

    else:
        assert isinstance(card, QuestionCard)

        def estimate(part: pl.DataFrame) -> Evidence | None:
            return card.estimate(card, part, predictions) if isinstance(card, QuestionCard) else None

        evidence = estimate(games)
        finding = _judge_question(card, aim, evidence)
    if evidence is None or evidence.games.is_empty():
        return replace(finding, more_games=MoreGames(4 if card.rated else FEWEST_GAMES, None, None))
    posterior, remarks = evidence.posterior, [*finding.remarks, *evidence.remarks, evidence.provisional]
    finding = replace(finding, basis=evidence.basis, provisional=not evidence.can_settle)
    if not checked or evidence.basis.simulated:
        return replace(finding, remarks=tuple(filter(None, remarks)))
    if unnamed := int(evidence.games["unnamed"].sum()):
        remarks.append(f"{count(unnamed, 'game')} came without names, so each counts as new people.")
    disputed = False
    for remark, across_the_aim in _disagreements(finding, games, evidence, estimate):
        remarks.append(remark)
        disputed |= across_the_aim
    finding = replace(finding, remarks=tuple(filter(None, remarks)))
    if posterior.newcomers:
        finding = replace(finding, newcomers=posterior.range_for_newcomers(card.spending))
    if disputed:
        guesses = tuple(replace(guess, verdict=_OPEN, settled=False) for guess in (finding.main, *finding.guesses))
        return replace(finding, verdict=_OPEN, main=guesses[0], guesses=guesses[1:], provisional=True)
    if finding.settled:
        return finding
    more = posterior.more_games(aim.low, aim.high, card.spending)
    return replace(finding, more_games=MoreGames(more.soonest, None, None) if evidence.provisional else more)


def reading_of(card: Card, evidence: Evidence, aim: Aim, value: Value, players: int | None = None) -> Reading:
    posterior = evidence.posterior
    low, high = posterior.range(card.spending)
    chance = posterior.chance_between(aim.low, aim.high)
    return Reading(value, players, posterior.value, min(low, posterior.value), max(high, posterior.value), chance)


def verdict_on(evidence: Evidence, reading: Reading, aim: Aim) -> Status:
    side = aim.side(reading.low)
    if not evidence.can_settle or side != aim.side(reading.high):
        return _OPEN
    return "change" if side else "keep"


def _judge_question(card: QuestionCard, aim: Aim, evidence: Evidence | None) -> Finding:
    guess, alternative = Guess(None, card.written, _OPEN, False, None, None), card.alternatives[0]
    if evidence:
        reading, cure = reading_of(card, evidence, aim, card.written), evidence.alternative is not None
        verdict, departs = verdict_on(evidence, reading, aim), cure and reading.chance < 1 - _SURE
        alternative = evidence.alternative if cure else alternative
        settled = verdict == "keep" or (verdict == "change" and cure and not evidence.stand_in)
        value = alternative if departs else card.written
        guess = Guess(None, value, verdict, settled, reading, None if departs else reading)
    tried = {value: card.options[value] for value in ((card.written, alternative) if card.rated else (card.written,))}
    next_games = tuple(
        NextGame(option.mode or card.modes[0], card.settings(value), None, card.rated, option.ai_seats)
        for value, option in tried.items()
        if card.can_be_planned
    )
    finding = Finding(card, aim, card.written, guess.verdict, (guess,), guess, next_games=next_games)
    return replace(finding, alternative=alternative, stand_in=evidence.stand_in if evidence else "")


def _judge_default(
    card: NumberCard, aim: Aim, games: pl.DataFrame, curve: Curve, decision: Decision | None
) -> tuple[Finding, Evidence]:
    def current_for(players: int | None) -> int:
        return int(decision.value_for(players) or 0) if decision else card.written

    curve = cache(curve)
    allowed = [size for size in MODES[card.modes[0]].players if size >= card.fewest_players]
    sizes = allowed if card.by_size else [None]
    guesses = {size: _guess(card, aim, current_for(size), size, curve) for size in sizes}
    sizes_played = games["players"].to_list() if card.by_size else []
    by_use = sorted(set(sizes_played) & set(sizes), key=lambda size: (-sizes_played.count(size), size))
    played = [guesses[size] for size in by_use] or [guesses.get(USUAL_ROOM_SIZE) or next(iter(guesses.values()))]
    main = next((guess for guess in played if guess.verdict == "change"), played[0])
    if main.verdict == "keep":  # Not while a size that was played seems to want another value.
        main = next((guess for guess in played if guess.value != current_for(guess.players)), main)
    current = current_for(main.players)
    remarks = []
    if main.verdict == "keep" and not card.by_size and aim.low is None:
        lower = [value for value in card.values if value <= 0.75 * current][::-1]
        leaner = None
        for value in lower:
            if verdict_on(curve(value, 0), reading_of(card, curve(value, 0), aim, value), aim) != "keep":
                break
            leaner = value
        if leaner:
            remarks.append(f"{card.label(leaner)} would meet the aim too.")
    if main.value != current:
        remarks.append(curve(int(main.value or 0), main.players or 0).provisional)
    # A limit is judged from games with a higher one, so the higher of the two tells about both.
    tried = main.value if card.by_size else max(current, int(main.value or 0))
    next_games = tuple(NextGame(mode, card.settings(tried), main.players, False) for mode in card.modes)
    finding = Finding(card, aim, current, main.verdict, tuple(guesses.values()), main, next_games=next_games)
    return replace(finding, remarks=tuple(filter(None, remarks))), curve(current, main.players or 0)


def _guess(card: NumberCard, aim: Aim, current: int, players: int | None, curve: Curve) -> Guess:
    def chance(value: int) -> float:
        return curve(value, players or 0).posterior.chance_between(aim.low, aim.high)

    evidence = curve(current, players or 0)
    reading = reading_of(card, evidence, aim, current, players)
    verdict, value = verdict_on(evidence, reading, aim), current
    nearest_first = sorted(card.values, key=lambda each: max(each / current, current / each))
    if verdict == "keep" or (evidence.games.is_empty() and not aim.side(reading.estimate)):
        pass
    elif len(aim.edges) == 1:  # A higher limit is always safer, but costs time, so it must be needed.
        if reading.chance < 1 - _SURE:
            sure = (each for each in nearest_first if each <= 2 * current and chance(each) >= _SURE)
            likely = (each for each in nearest_first if chance(each) >= _LIKELY)
            value = next(sure, 0) or next(likely, 0) or max(nearest_first, key=chance)
    elif (best := max(map(chance, card.values))) > reading.chance + _CLEARLY_BETTER:
        value = next(each for each in nearest_first if chance(each) >= best - _AS_GOOD)
    elif verdict == "change" or reading.chance < 1 - _SURE:  # No value meets the aim: come as near as can be.
        value = min(nearest_first, key=lambda each: _miss(aim, curve(each, players or 0).posterior.value))
    guessed = reading if value == current else reading_of(card, curve(value, players or 0), aim, value, players)
    settled = verdict == "keep" or (verdict == "change" and guessed.chance >= _SURE)
    return Guess(players, value, verdict, settled, reading, guessed)


def _miss(aim: Aim, value: float) -> float:
    return min(abs(value - edge) for edge in aim.edges) if aim.side(value) else 0


def _disagreements(
    finding: Finding, games: pl.DataFrame, whole: Evidence, estimate: Callable[[pl.DataFrame], Evidence | None]
) -> Iterator[tuple[str, bool]]:
    """A remark for each way of halving the games that shows a clear difference, and whether it lies across the aim."""
    card, aim, counted = finding.card, finding.aim, whole.games
    dated = counted.filter(DATED)
    order = "evening" if dated["evening"].n_unique() > 1 else "position"
    steps, sizes = (dated if dated.height else counted)[order].unique().sort(), counted["players"].unique().sort()
    middle, large = steps[len(steps) // 2], sizes[len(sizes) // 2]
    halves = {
        ("in the earlier games", "in the later ones"): (
            DATED & (pl.col(order) < middle),
            DATED & (pl.col(order) >= middle),
        ),
        ("on one keyboard", "on phones"): (pl.col("venue") == "hot_seat", pl.col("venue") == "room"),
    }
    if finding.main.players is None and not card.rated:
        names = (f"with under {large} players", f"with {large} or more")
        halves[names] = (pl.col("players") < large, pl.col("players") >= large)
    for (first, second), conditions in halves.items():
        if min(counted.select(*(each.sum().alias(str(n)) for n, each in enumerate(conditions))).row(0)) < 2:
            continue
        one, other = (estimate(games.filter(condition)) for condition in conditions)
        if not (one and other and one.games.height and other.games.height) or one.alternative != other.alternative:
            continue
        a, b = one.posterior, other.posterior
        if a.exceeds(b) or b.exceeds(a):
            across = aim.side(a.value) != aim.side(b.value)
            advice = " No one answer suits both: use the filters to judge each by itself." if across else ""
            yield f"It differs: {shown(card, a.value)} {first}, and {shown(card, b.value)} {second}.{advice}", across
