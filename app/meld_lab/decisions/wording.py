"""A finding in a designer's words."""

from collections.abc import Mapping
from itertools import groupby
from typing import TypeVar

from meld_engine.registry import written_modes
from meld_engine.wording import count, listed
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Card, NumberCard, QuestionCard
from meld_lab.decisions.evidence import Answer
from meld_lab.decisions.finding import Finding, Reading
from meld_lab.store.tables import Decision

T = TypeVar("T")
_SHOWN_SIZES = (4, 6, 8, 10)
STATUSES = {
    "Safe to ship": "your games show that you lose little or nothing by shipping this.",
    "No big difference": "the options are about as good as each other, so take whichever you like.",
    "Open": "the best guess so far, which more games could change.",
}


def arena() -> str:
    modes = [rules.title for rules in written_modes().values() if rules.family == "arena"]
    return f"Arena means the modes with a Round Timer: {listed(modes)}."


def shown(card: Card, value: float) -> str:
    """A value of the card's measure. A difference between options is told from the alternative's side."""
    number = card.measure.number(abs(value))
    if not card.compares:
        return number + card.measure.suffix
    unit = " % points" if card.measure.scale == "share" else card.measure.suffix
    return "the same" if number in ("0", "0.0") else f"{number}{unit} {'lower' if value > 0 else 'higher'}"


def range_text(card: Card, low: float, high: float) -> str:
    if card.compares:
        return f"{shown(card, high)} to {shown(card, low)}"
    return f"{card.measure.number(low)} to {shown(card, high)}"


def aim_text(card: Card, aim: Aim) -> str:
    if card.compares:
        if not aim.low:
            return "whichever does better"
        edge = "over" if aim.low < 0 else "anything above"
        return f"the written rule stands unless the alternative is rated {edge} {shown(card, aim.low)}"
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
        return card.say(guesses[0].value) + f" ({finding.ratings or 'not rated yet'})" * (card.section == "modes")
    if len(list(groupby(values.values()))) > 5:
        return by_size(card, {size: value for size, value in values.items() if size in _SHOWN_SIZES}) + ", and so on"
    return by_size(card, values)


def by_size(card: Card, values: Mapping[int, Answer]) -> str:
    """As in "Play to 8 with 4 players, 15 with 5"."""
    (first, rooms), *others = runs(values)
    return f"{card.say(first)} with {rooms} players" + "".join(f", {value} with {sizes}" for value, sizes in others)


def runs(values: Mapping[int, T]) -> list[tuple[T, str]]:
    """Each value with the room sizes in a row that share it."""
    grouped = [(value, list(sizes)) for value, sizes in groupby(values, values.__getitem__)]
    return [(value, f"{sizes[0]}–{sizes[-1]}" if len(sizes) > 1 else str(sizes[0])) for value, sizes in grouped]


def status(finding: Finding) -> str:
    if finding.settled:
        said = "No big difference: your choice" if finding.main.tie else "Safe to ship"
        return (
            said
            + _safe_sizes(finding)
            + ", but it misses the aim" * _misses(finding)
            + " (simulated)" * finding.basis.simulated
        )
    if finding.obstacle or not finding.basis.games or finding.basis.simulated:
        return "Open"
    return f"Open: about {count(finding.more_games, 'more game')}" if finding.more_games else "Open: many more games"


def _misses(finding: Finding) -> bool:
    """Whether a safe value's whole range is outside the aim."""
    card, aim, reading = finding.card, finding.aim, finding.main.reading_of(finding.main.value)
    if not (finding.settled and reading) or card.compares or card.section == "modes":
        return False
    return (aim.low is not None and reading.high < aim.low) or (aim.high is not None and reading.low > aim.high)


def sizes_where(finding: Finding, safe: bool) -> str:
    settled = {guess.players or 0: guess.settled for guess in finding.guesses}
    return listed([sizes for each, sizes in runs(settled) if each == safe])


def _safe_sizes(finding: Finding) -> str:
    """Nothing if the best guess is safe at every size."""
    return "" if all(each.settled for each in finding.guesses) else f" with {sizes_where(finding, True)} players"


def rests_on(finding: Finding) -> str:
    if finding.basis.games:
        return finding.basis.text
    return "the simulator alone" if finding.reading else "the written rule alone"


def measured(finding: Finding) -> str:
    """The card's leading figure, in a sentence."""
    card, reading = finding.card, finding.reading
    if reading is None:
        return "No game says anything about this yet, and the simulator cannot judge it."
    figure = f"{shown(card, reading.estimate)} (it could be {range_text(card, reading.low, reading.high)})"
    if card.section == "comparisons":
        return f"{card.measure.label}, with {card.label(reading.value)} beside {card.label(card.written)}: {figure}."
    if card.rated:
        return f"For {card.measure.label.split()[0].lower()}, people rate {condition(card, reading)} {figure}."
    if card.section == "modes":
        return f"{card.measure.label}, for these players on any evening: {figure}."
    source = "Forecast" if finding.basis.games else "The simulator's forecast"
    return f"{source}, with {condition(card, reading)}. {card.measure.label}: {figure}."


def condition(card: Card, reading: Reading) -> str:
    if isinstance(card, QuestionCard) and card.option(reading.value).rated_as:
        return card.option(reading.value).rated_as
    value = (
        "the written rule"
        if reading.value == card.written and not isinstance(card, NumberCard)
        else card.label(reading.value)
    )
    return f"{value} and {reading.players} players" if reading.players else value


def next_step(finding: Finding) -> str:
    """What the status means here, and what to do about it."""
    card, main = finding.card, finding.main
    if _misses(finding):
        return "No other value is noticeably better. Reconsider the aim, or the rule."
    if main.tie:
        return "None is noticeably better than another, so nothing need change."
    if finding.settled:
        others = " The simulator carries it to the other sizes." * (not all(each.settled for each in finding.guesses))
        return f"No other choice is likely to be noticeably better.{others}"
    if finding.basis.simulated and not finding.obstacle:
        return "It takes people's games to make it safe."
    if finding.obstacle or not finding.basis.games or finding.more_games:
        against = f"The games speak clearly against {card.label(main.current)}." * main.against
        return " ".join(filter(None, (against, finding.obstacle, card.to_play)))
    return "It would take over 50, so you may have to decide it by judgement."


def whose(finding: Finding) -> str:
    """Whom the result is about."""
    basis = finding.basis
    if not basis.games or basis.simulated:
        return ""
    evenings = f", on {count(basis.evenings, 'evening')}" if basis.evenings else ""
    return f"This is for these players: {basis.text}{evenings}. New players may differ."


def evidence(finding: Finding) -> list[str]:
    """The whole card in a few sentences, to be read away from the board."""
    if finding.fault:
        return [f"{best_guess(finding)}."]
    aim = [f"Aim: {aim_text(finding.card, finding.aim)}."] if finding.reading else []
    guess = f"Best guess: {best_guess(finding)} ({status(finding).lower()}). It rests on {rests_on(finding)}."
    return [measured(finding), *aim, guess]


def standing(finding: Finding) -> str:
    """A decided card's status."""
    if finding.contradicted:
        return "Later games contradict it"
    basis = finding.decision and finding.decision.basis
    return f"Decided by {basis}" if basis else "Decided"


def today(finding: Finding) -> str:
    """What the games say of a decided card. Its best guess starts from the decision, so agreement is no evidence."""
    if finding.departs:
        return f"Best guess today: {best_guess(finding)}. {status(finding)}."
    if finding.settled:
        return f"Your games bear it out. {status(finding)}."
    return "Your games do not show yet whether it is right." if finding.basis.games else "No game has tested it yet."


def how_decided(decision: Decision) -> str:
    if decision.source == "adopted":
        return "It was adopted in an earlier release, which kept no date, reason or evidence."
    against = ", against what the games showed" if decision.support == "against" else ""
    demo = " (in the demo)" if decision.source == "demo" else ""
    return f"By {decision.basis}{against}, on {decision.day}{demo}."


def entry(decision: Decision) -> str:
    """A line of a card's history."""
    if decision.action == "reopened":
        return f"Reopened on {decision.day}."
    return f"{decision.statement}. {how_decided(decision)}"
