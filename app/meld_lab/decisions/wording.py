"""A finding in a designer's words."""

from collections.abc import Mapping
from itertools import groupby

from meld_engine.registry import written_modes
from meld_engine.settings import Value
from meld_engine.wording import count, listed
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Card, NumberCard
from meld_lab.decisions.finding import Finding, Reading
from meld_lab.stats.posterior import MOST_GAMES, MoreGames
from meld_lab.store.tables import Decision

_FORESEEABLE = 60
"""A range of games that ends beyond this is told by its start alone."""
_SHOWN_SIZES = (4, 6, 8, 10)


def arena() -> str:
    modes = [rules.title for rules in written_modes().values() if rules.family == "arena"]
    return f"Arena means the modes with a Round Timer: {listed(modes)}."


def shown(card: Card, value: float) -> str:
    """A value of the card's measure. A difference in marks is told from the alternative's side."""
    if not card.rated:
        return card.measure.number(value) + card.measure.suffix
    return "the same" if abs(value) < 0.05 else f"{abs(value):.1f} {'lower' if value > 0 else 'higher'}"


def range_text(card: Card, low: float, high: float) -> str:
    if card.rated:
        return f"{shown(card, min(high, 4))} to {shown(card, max(low, -4))}"
    return f"{card.measure.number(low)} to {shown(card, high)}"


def aim_text(card: Card, aim: Aim) -> str:
    if card.rated:
        limits = [f"over {shown(card, aim.low)}"] if aim.low is not None and aim.low <= 0 else []
        if aim.low is not None and aim.low > 0:
            limits.append(f"anything above {shown(card, aim.low)}")
        if aim.high is not None:
            limits.append(f"anything below {shown(card, aim.high)}")
        return f"the written rule stands unless the alternative is rated {' or '.join(limits)}"
    scale = 100 if card.measure.scale == "share" else 1
    start = "at most " if aim.low is None else "at least " if aim.high is None else ""
    return start + " to ".join(f"{edge * scale:.4g}" for edge in aim.edges) + card.measure.suffix


def best_guess(finding: Finding) -> str:
    """What to ship today."""
    card, guesses = finding.card, finding.guesses
    if finding.fault:
        return "This card could not be worked out"
    values = {guess.players or 0: guess.value for guess in guesses}
    if len(set(values.values())) == 1:
        return card.say(guesses[0].value)
    if len(list(groupby(values.values()))) > 3:
        values = {size: value for size, value in values.items() if size in _SHOWN_SIZES}
    return by_size(card, values)


def by_size(card: Card, values: Mapping[int, Value]) -> str:
    """As in "Play to 8 with 4 players, 15 with 5"."""
    (first, rooms), *others = runs(values)
    return f"{card.say(first)} with {rooms} players" + "".join(f", {value} with {sizes}" for value, sizes in others)


def runs(values: Mapping[int, Value]) -> list[tuple[Value, str]]:
    """Each value with the room sizes in a row that share it."""
    grouped = [(value, list(sizes)) for value, sizes in groupby(values, values.get)]
    return [(value, f"{sizes[0]}–{sizes[-1]}" if len(sizes) > 1 else str(sizes[0])) for value, sizes in grouped]


def status(finding: Finding) -> str:
    if finding.verdict == "keep":
        return "Settled for the sizes played" if finding.departs else "Settled: keep"
    if finding.verdict == "change":
        return "Settled: change" if finding.main.value != finding.current else "Misses the aim"
    more = finding.more_games
    if not finding.basis.games or finding.basis.simulated:
        return "Open"
    return f"Open: {more_games(more)}" if more else "Open: it depends"


def more_games(more: MoreGames) -> str:
    if more.soonest is None:
        return f"over {MOST_GAMES} more games"
    if more.latest is None or more.latest > max(_FORESEEABLE, more.soonest):
        return f"at least {count(more.soonest, 'more game')}"
    if more.soonest == more.latest:
        return f"about {count(more.latest, 'more game')}"
    return f"{more.soonest} to {more.latest} more games"


def rests_on(finding: Finding) -> str:
    if finding.basis.games:
        return finding.basis.text
    return "the simulator alone" if finding.main.current else "the written rule alone"


def measured(finding: Finding) -> str:
    """The evidence on the current value, in a sentence."""
    card, reading = finding.card, finding.main.current
    if reading is None:
        return "No game says anything about this yet, and the simulator cannot judge it."
    figure = f"{shown(card, reading.estimate)} (it could be {range_text(card, reading.low, reading.high)})"
    if card.rated:
        marks = card.measure.label.split()[0].lower()
        return f"For {marks}, from 1 to 5, people rate {finding.stand_in or card.label(finding.alternative)} {figure}."
    source = "" if finding.basis.games else "The simulator predicts: "
    return f"{source}{card.measure.label}, with {condition(card, reading)}: {figure}."


def condition(card: Card, reading: Reading) -> str:
    value = card.label(reading.value) if isinstance(card, NumberCard) else "the written rule"
    return f"{value} and {reading.players} players" if reading.players else value


def next_step(finding: Finding) -> str:
    """What to do about it."""
    card, main, more = finding.card, finding.main, finding.more_games
    now = condition(card, main.current) if main.current else ""
    if finding.verdict == "keep":
        return f"With {now}, the whole range meets the aim."
    if finding.verdict == "change":
        if main.value == finding.current:
            return "The whole range misses the aim, and no other value does better. Reconsider the aim, or the rule."
        untried = "" if main.settled else f" Play {card.label(main.value)} before you decide on it."
        return f"With {now}, the whole range misses the aim.{untried}"
    if finding.basis.simulated:
        return "Simulated games never settle anything. Play it with people."
    if more is None:
        return "The games disagree, as noted below."
    if not finding.basis.games or finding.provisional:
        return card.to_play
    if more.likely is None:
        return "It is so near the aim's edge that it may never settle. Either choice is defensible."
    return f"About {count(more.likely, 'more game')} would give an even chance of settling it. {card.to_play}"


def newcomers(finding: Finding) -> str:
    """Whom the result is about."""
    basis = finding.basis
    if not basis.games or basis.simulated:
        return ""
    when = f"on {count(basis.evenings, 'evening')}" if basis.evenings else "undated"
    these = f"This is for these players: {basis.text}, {when}."
    if finding.newcomers:
        return f"{these} With a table of new players it could be {range_text(finding.card, *finding.newcomers)}."
    return f"{these} New players may have other tastes, and first-timers may find a variant harder to learn."


def evidence(finding: Finding) -> list[str]:
    """The whole card in a few sentences, to be read away from the board."""
    if finding.fault:
        return [f"{best_guess(finding)}."]
    aim = [f"Aim: {aim_text(finding.card, finding.aim)}."] if finding.main.current else []
    guess = f"Best guess: {best_guess(finding)} ({status(finding).lower()}). It rests on {rests_on(finding)}."
    return [measured(finding), *aim, guess]


def standing(finding: Finding) -> str:
    """A decided card's status."""
    if finding.contradicted:
        return "Later games contradict it"
    basis = finding.decision and finding.decision.basis
    return f"Decided by {basis}" if basis else "Decided"


def how_decided(decision: Decision) -> str:
    if decision.source == "adopted":
        return "It was adopted in an earlier release, which kept no date, reason or evidence."
    against = ", against what the games had settled" if decision.support == "against" else ""
    demo = " (in the demo)" if decision.source == "demo" else ""
    return f"By {decision.basis}{against}, on {decision.day}{demo}."


def entry(decision: Decision) -> str:
    """A line of a card's history."""
    if decision.action == "reopened":
        return f"Reopened on {decision.day}."
    return f"{decision.statement}. {how_decided(decision)}"


def contradiction(finding: Finding) -> str:
    return f"Later games contradict this decision. {measured(finding)} Best guess now: {best_guess(finding)}."
