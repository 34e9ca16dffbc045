"""Chain Reaction: a match becomes the next Seed, and used words stay used, until the chain breaks."""

from meld_engine.events import PhaseBegan, Seats
from meld_engine.move import Move
from meld_engine.rules import Toggle, Verdict
from meld_engine.settings import Setting
from meld_engine.state import Played, Round, State
from meld_engine.text.proposals import CHAIN_LINE
from meld_engine.wording import count


class ChainReaction(Toggle):
    families = ("classic",)
    explanation = CHAIN_LINE
    own_settings = (
        Setting("chain_reaction", "Chain Reaction (proposal)", False, explanation),
        Setting(
            "chain_rounds",
            "The chain breaks after (Rounds)",
            8,
            "Rounds in a row without a match.",
            (1, 30),
            unit="Rounds",
            only_if=("chain_reaction", (True,)),
        ),
    )
    proposal = True
    scored = True

    def score(self, state: State, played: Round, groups: tuple[Seats, ...]) -> Verdict:
        if groups and len(groups[0]) == len(played.turns):
            return Verdict(("A link! That word is the next Seed.",), dict.fromkeys(played.turns, 1))
        return super().score(state, played, groups)

    def is_last_attempt(self, state: State, attempt: int) -> bool:
        return attempt >= state.number("chain_rounds") or 0 < state.number("round_cap") <= attempt

    def proceed(self, move: Move, lane: int, played: Played | None) -> None:
        state = move.state
        if played and played.all_matched:
            move.emit(PhaseBegan(0, "link", state.phase.number + 1, state.seats, seed=played.round.words[0]))
        elif self.is_last_attempt(state, state.phase.rounds):
            why = f"The chain broke after {count(state.scores[0], 'link')}."
            move.end("completed", "chain_broke", why, scores=state.scores)
