"""Plays a game through the engine from a pattern of who matches whom, and writes it down as a script.

A scenario says only that much, so it can be played under any decisions. The engine says what comes of it.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.decide import play
from meld_engine.registry import rules_of
from meld_engine.settings import Settings
from meld_engine.state import State
from meld_engine.steps import next_step
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_engine.teaching import EXAMPLE_NAMES
from meld_lab.decisions.rulebook.ruleset import Ruleset
from meld_lab.play.referee import ScriptedSupply, ScriptEntry
from meld_lab.words.seeds import general_seeds

_FIRST_SEEDS = ("river", "garden", "winter", "kitchen", "music", "forest", "farm", "school", "castle", "desert")
_THEME_SEEDS = ("bread", "apple", "cheese")
_MISS = "-"


@cache
def _plain_words() -> list[str]:
    """None that anyone would take for a form of another word."""
    return [word for word in general_seeds() if not word.endswith(("s", "ing", "ed", "er", "est"))]


class Rehearsal:
    def __init__(self, ruleset: Ruleset, mode: str, players: int, changes: Settings) -> None:
        """A Theme and Blackout rest on the lab's own word lists, so they are off unless `changes` turns them on."""
        defaults = ruleset.defaults(mode, players)
        wanted: Settings = {"theme": None, "blackout": False, **changes}
        self.settings = defaults | {name: value for name, value in wanted.items() if name in defaults}
        self.changed = [name for name in defaults if self.settings[name] != defaults[name]]
        self.names = EXAMPLE_NAMES[:players]
        self._seeds = list(dict.fromkeys((*(_THEME_SEEDS if changes.get("theme") else _FIRST_SEEDS), *_plain_words())))
        self._supply = ScriptedSupply(self._seeds, day="2000-01-01")
        self.state, self.events = play(None, c.Start(mode, self.names, dict(self.settings), "scripted"), self._supply)
        self._entries: dict[str, list[ScriptEntry]] = {"rounds": [], SUDDEN_DEATH: []}
        self._telling = False
        self.told_from = 0
        """Where the worked example begins, as a number of revealed Rounds."""
        self.told: State | None = None
        """Where it ends."""

    @property
    def over(self) -> bool:
        return self.state.result is not None

    @property
    def phase(self) -> str:
        """That of the next Round; empty once the game is over."""
        step = next_step(self.state)
        return self.state.lanes[step.lane].phase.kind if step else ""

    @property
    def limit(self) -> float:
        """The Round Timer, in seconds."""
        return (self.state.limit_ms or 0) / 1000

    def begin_example(self) -> None:
        """From here the players think of words that fit their references."""
        self._telling, self.told_from = True, len(self.state.history)

    def end_example(self) -> None:
        self._telling, self.told = False, self.state

    def play(self, pattern: str, *seconds: float) -> None:
        """One Round, unless the game is over. Of its players, those with one letter match, and - misses."""
        if opened := self._open():
            self._answer(opened, pattern, seconds)

    def play_teams(self, pattern: str, *seconds: float) -> None:
        """As many Rounds as there are lanes, with the pattern and the times by seat."""
        for _ in self.state.lanes:
            if opened := self._open():
                seats = sorted(opened.references)
                self._answer(opened, [pattern[seat] for seat in seats], [seconds[seat] for seat in seats if seconds])

    def attempt(self, *tries: Sequence[str]) -> None:
        """A Round with these tries, and the last for any further players. Who has none accepted finds a new word.

        `{seed}` is the player's first reference, and `{blocked}` a word that is blacked out for them.
        """
        if not (opened := self._open()):
            return
        entry, new = self._entry(opened), self._new_words(opened, self.state)
        for place, seat in enumerate(sorted(opened.references)):
            blanks = {"seed": opened.references[seat][0], "blocked": "".join(opened.blocked.get(seat, ())[:1])}
            texts = [text.format_map(blanks) for text in tries[min(place, len(tries) - 1)]]
            for number, text in enumerate([*texts, ""], 1):
                if self._submit(entry, seat, text or next(new), (5 * number + place) / 10):
                    break
        self._do(c.Reveal(opened.lane))

    def finish(self) -> None:
        """The first two players match until the game ends, or the chain is left to break."""
        while not self.over:
            if self.settings.get("chain_reaction"):
                self.play("abc")
            elif self.phase == SUDDEN_DEATH:
                self.play_teams("aabcdefghi")
            elif not rules_of(self.state).scored:
                self.play("aaa" if rules_of(self.state).ends_on_match else "aabcdefghi")
            else:  # Slowly, so that a long game has few Rounds.
                pattern = "aa" if self.settings.get("odd_one_out", "off") == "off" else "aab"
                self.play_teams(pattern.ljust(10, _MISS), *[self.limit - 0.5] * 10)

    def script(self) -> dict[str, object]:
        drawn = {each.seed for each in self.events if isinstance(each, e.RoundOpened | e.PhaseBegan)}
        last = max(place for place, seed in enumerate(self._seeds) if seed in drawn)
        start = {"mode": self.state.setup.mode, "players": self.names, "settings": self.settings}
        entries = {name: each for name, each in self._entries.items() if each}
        return {**start, "seeds": self._seeds[: last + 4], **entries}

    def _do(self, command: c.Command) -> list[e.Event]:
        self.state, events = play(self.state, command, self._supply)
        self.events += events
        return events

    def _open(self) -> e.RoundOpened | None:
        while (step := next_step(self.state)) and step.kind in ("card", "ruling"):
            hands = self.state.cards.hands
            self._do(c.PlayCard(step.seats[0], hands[step.seats[0]][0]) if step.seats else c.Rule(False))
        events = self._do(c.Open(step.lane)) if step else []
        return next((event for event in events if isinstance(event, e.RoundOpened)), None)

    def _entry(self, opened: e.RoundOpened) -> ScriptEntry:
        entry: ScriptEntry = {self.names[seat]: [] for seat in sorted(opened.references)}
        self._entries[SUDDEN_DEATH if opened.phase == SUDDEN_DEATH else "rounds"].append(entry)
        return entry

    def _answer(self, opened: e.RoundOpened, pattern: Sequence[str], seconds: Sequence[float]) -> None:
        entry, new, words = self._entry(opened), self._new_words(opened, self.state), dict[str, str]()
        for place, (seat, letter) in enumerate(zip(sorted(opened.references), pattern, strict=False)):
            if letter == _MISS:
                self._do(c.Miss(seat))
            else:
                words[letter] = words.get(letter) or next(new)
                self._submit(entry, seat, words[letter], seconds[place] if seconds else (21 + 3 * place) / 10)
        self._do(c.Reveal(opened.lane))

    def _submit(self, entry: ScriptEntry, seat: int, text: str, seconds: float) -> bool:
        """Whether that ends the turn."""
        entry[self.names[seat]].append((text, seconds))
        return not isinstance(self._do(c.Submit(seat, text, round(seconds * 1000)))[-1], e.WordRefused)

    def _new_words(self, opened: e.RoundOpened, state: State) -> Iterator[str]:
        """Words that everyone in this Round could play, no two of them alike. `state` is as it opened."""
        used, beginnings = state.lanes[opened.lane].used, set()
        references = sorted({word for words in opened.references.values() for word in words})
        fitting = self._supply.suggestions(references, used, 20, None) if self._telling else []
        themed = self._supply.theme_words(state.theme) if state.theme else ()
        for word in (*fitting, *themed, *reversed(_plain_words())):
            if word not in used and word[:4] not in beginnings:
                tried = (play(state, c.Submit(seat, word, 0), self._supply)[1][-1] for seat in opened.references)
                if all(isinstance(event, e.WordAccepted) for event in tried):
                    beginnings.add(word[:4])
                    yield word
