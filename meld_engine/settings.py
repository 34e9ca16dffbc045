"""A setting's name, default and range, and the settings that several modes share."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from meld_engine.errors import MeldError

Value = bool | int | str | None
Settings = dict[str, Value]
MAX_TEXT = 60


class Setting(Struct, frozen=True):
    """A whole number if it has `limits`, a choice if it has `choices`, a switch if its default is a bool, else text."""

    name: str
    label: str
    default: Value
    help: str
    limits: tuple[int, int] | None = None
    choices: dict[str, str] = {}
    """Each value, with its plain name."""
    unit: str = ""
    """Of a number, in the plural."""
    only_if: tuple[str, tuple[Value, ...]] | None = None
    """Another setting, and the values of it under which this one has an effect."""
    open_rule: bool = False
    """Whether this switches a rule that the designers have not settled."""
    sentences: dict[Value, str] = {}
    """For a setting that no rule in text/ speaks of: its line in How to play for each value (under None: any other
    but the default). `{name}` is a setting's value."""
    badge: bool = False
    """Whether the screens of play show it when it is not at its default."""
    scoring: bool = False
    """Whether it changes only the points, and so has no part in sudden death."""
    house_rule: bool = False
    """Whether its other values are alternatives to a written rule. Such games get a badge, and are never pooled."""
    needs_theme: bool = False
    chooses_words: bool = False
    """Whether it only says which Seeds or cards are drawn. The supply acts on it, and no rule does."""

    def checked(self, value: object) -> Value:
        if self.limits:
            low, high = self.limits
            if isinstance(value, int | float) and not isinstance(value, bool) and value in range(low, high + 1):
                return int(value)
            wanted = f"a whole number from {low} to {high}"
        elif self.choices:
            if isinstance(value, str) and value in self.choices:
                return value
            wanted = "one of " + ", ".join(self.choices)
        elif isinstance(self.default, bool):
            if isinstance(value, bool):
                return value
            wanted = "true or false"
        else:
            if value is None or (isinstance(value, str) and len(value) <= MAX_TEXT):
                text = " ".join((value or "").split())
                return None if text.lower() in ("", "none") else text
            wanted = f"text of at most {MAX_TEXT} characters"
        raise MeldError(f"The setting {self.name} must be {wanted}, not {value!r:.80}.")

    def shown(self, value: Value) -> str:
        """The value in plain words."""
        if isinstance(value, bool):
            return "On" if value else "Off"
        if value is None or (self.house_rule and value == 0):  # A house rule's number is off at 0.
            return "Built in" if self.chooses_words else "None"
        return self.choices.get(str(value), str(value))

    def applies(self, settings: Mapping[str, Value]) -> bool:
        if self.needs_theme and not settings.get("theme"):
            return False
        return self.only_if is None or settings.get(self.only_if[0]) in self.only_if[1]

    def is_changed(self, settings: Mapping[str, Value]) -> bool:
        return self.applies(settings) and settings.get(self.name, self.default) != self.default

    def sentence(self, settings: Mapping[str, Value]) -> str:
        """Its line in How to play, or nothing."""
        other = self.sentences.get(None, "") if self.is_changed(settings) else ""
        value = settings[self.name]
        text = other if value is None else self.sentences.get(value, other)
        return text.format_map(settings) if self.applies(settings) else ""


def complete(title: str, known: Iterable[Setting], given: Mapping[str, object]) -> Settings:
    """`given`, checked and filled up with the defaults of the mode called `title`."""
    by_name = {setting.name: setting for setting in known}
    for name in given:
        if name not in by_name:
            raise MeldError(f"{title} has no setting {name!r}. Its settings are: {', '.join(by_name)}.")
    return {name: setting.checked(given.get(name, setting.default)) for name, setting in by_name.items()}


THEME = Setting("theme", "Theme", None, "Every Seed and every word must fit it.")
ACCENTS = Setting(
    "accents",
    "Accents",
    "count",
    "Whether café and cafe are two words.",
    choices={"count": "Count", "ignore": "Are ignored"},
    open_rule=True,
)
ROUND_SECONDS = Setting(
    "round_seconds",
    "Round Timer (seconds)",
    20,
    "Each player's time for a word.",
    (5, 120),
    unit="seconds",
)
REVEAL_SECONDS = Setting(
    "reveal_seconds", "Reveal pause (seconds)", 4, "Game-clock time between Rounds.", (0, 15), unit="seconds"
)
STALEMATE_CAP = Setting(
    "stalemate_cap",
    "Stalemate cap (Rounds)",
    8,
    "The longest that a Stage or sudden death may run.",
    (1, 30),
    unit="Rounds",
)
MATCHING = Setting(
    "matching",
    "Matching",
    "exact",
    "Whether inflections and regional spellings of one word match: goose and geese, flavour and flavor.",
    choices={"exact": "Exact spelling", "forms": "Any form of the word"},
    house_rule=True,
)
REPEATS = Setting(
    "repeats",
    "Repeats",
    "word",
    "Whether geese can be played after goose. It never can when any form matches.",
    choices={"word": "Only the word is used up", "forms": "All its forms are used up"},
    only_if=("matching", ("exact",)),
    house_rule=True,
)
THEME_CHECK = Setting(
    "theme_check",
    "Theme check",
    "judge",
    "Which words a Theme refuses. A Theme typed as a topic has no list.",
    choices={"judge": "Refuses clear misfits", "list": "Only the Theme's list", "table": "Left to the table"},
    needs_theme=True,
    house_rule=True,
)
SEEDS = (
    Setting("seed_list", "Seeds", None, "One of your lists from the Words page.", chooses_words=True),
    Setting(
        "seed_order",
        "Order of Seeds",
        "random",
        "In a fixed order, every table gets the same Seeds, so luck with Seeds does not drown a comparison.",
        choices={
            "random": "Random",
            "listed": "Same at every table: as listed",
            "shuffle": "Same at every table: shuffled",
        },
        chooses_words=True,
    ),
    Setting(
        "seed_shuffle",
        "Shuffle number",
        1,
        "Tables with the same number get the same Seeds. Nobody gets one twice in an evening.",
        (1, 999),
        only_if=("seed_order", ("shuffle",)),
        chooses_words=True,
    ),
)
CARD_LIST = Setting("card_list", "Cards", None, "One of your lists from the Words page.", chooses_words=True)
ARENA = (THEME, ROUND_SECONDS, REVEAL_SECONDS, STALEMATE_CAP, ACCENTS, MATCHING, REPEATS, THEME_CHECK, *SEEDS)

ENDING = Setting(
    "ending",
    "Ending",
    "timer",
    "What ends the game.",
    choices={"timer": "Timer", "target": "Target", "both": "Timer and Target"},
)
_TIMED = ("ending", ("timer", "both"))
GAME_MINUTES = Setting(
    "game_minutes", "Game length (minutes)", 5, "On the game clock.", (1, 15), unit="minutes", only_if=_TIMED
)
BUZZER = Setting(
    "buzzer",
    "The Round at the buzzer",
    "void",
    "What becomes of a Round that is under way when the game clock runs out.",
    choices={"void": "Is voided", "finish": "Is finished"},
    only_if=_TIMED,
    open_rule=True,
)


def endings(default_target: int, limits: tuple[int, int]) -> tuple[Setting, ...]:
    """The settings of P-4 and D-6, which differ only in the Target."""
    target = Setting(
        "target",
        "Target (points)",
        default_target,
        "The score that wins.",
        limits,
        unit="points",
        only_if=("ending", ("target", "both")),
    )
    return ENDING, GAME_MINUTES, target, BUZZER
