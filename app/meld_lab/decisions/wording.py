"""A finding in a designer's words."""

from itertools import groupby

from meld_engine.wording import count
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Card, Default
from meld_lab.decisions.finding import Finding, Reading
from meld_lab.stats.posterior import MOST_GAMES, MoreGames

_SHOWN_SIZES = (4, 6, 8, 10)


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
    runs = [(value, [guess.players for guess in run]) for value, run in groupby(guesses, lambda guess: guess.value)]
    if len(runs) == 1:
        return card.say(runs[0][0])
    if len(runs) > 3:
        runs = [(guess.value, [guess.players]) for guess in guesses if guess.players in _SHOWN_SIZES]
        runs = [(value, [size for _, [size] in run]) for value, run in groupby(runs, lambda each: each[0])]
    rooms = [f"{sizes[0]}–{sizes[-1]}" if len(sizes) > 1 else str(sizes[0]) for _, sizes in runs]
    if len(runs) == 1:
        return f"{card.say(runs[0][0])} with {rooms[0]} players"
    others = "".join(f", {value} with {sizes}" for (value, _), sizes in zip(runs[1:], rooms[1:], strict=True))
    return f"{card.say(runs[0][0])} with {rooms[0]} players{others}"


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
    if more.latest is None:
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
    value = card.label(reading.value) if isinstance(card, Default) else "the written rule"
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
        doubt = "" if main.settled else f" Play {card.label(main.value)} before you adopt it."
        return f"With {now}, the whole range misses the aim.{doubt}"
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
    these = f"This is for these players: {basis.text}, on {count(basis.evenings, 'evening')}."
    if finding.newcomers:
        return f"{these} With a table of new players it could be {range_text(finding.card, *finding.newcomers)}."
    return f"{these} New players may have other tastes, and first-timers may find a variant harder to learn."
