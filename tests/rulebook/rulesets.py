"""Sets of decisions, made without a board."""

import json

from meld_engine.registry import settings_of, written_modes
from meld_lab.decisions.rulebook.ruleset import Ruleset
from meld_lab.store.tables import Decision


def decision(name, value, modes=None):
    """Of a setting, in every mode that has it; or else of the card with this name. A dict is by room size."""
    takers = [mode for mode in written_modes() if name in {each.name for each in settings_of(mode)}]
    general, sizes = (value[6], value) if isinstance(value, dict) else (value, {})
    return Decision(
        card=f"{name} {modes}" if modes else f"setting:{name}" if takers else name,
        modes=modes or " ".join(takers),
        setting=name if takers else None,
        value=json.dumps(general),
        by_players=json.dumps(sizes),
        statement=f"Make {name} {general}",
        reason="Felt right at the table",
        evidence="Eleven games showed it.",
    )


def ruleset(*decisions, ship=(), cut=(), name="Meld", **values):
    made = [*decisions, *(decision(card, value) for card, value in values.items())]
    made += [decision(f"mode:{mode}", fate) for fate, modes in (("ship", ship), ("cut", cut)) for mode in modes]
    return Ruleset({each.card: each for each in made}, name)


def bonus_by_default():
    return decision("odd_one_out", "bonus", "points").sqlmodel_update({"card": "odd_one_out", "setting": None})


PROPOSALS = ("daily", "shared_duos", "blackout", "chain_reaction")
TARGETS = decision("target", {size: 5 * (1 + size // 2) for size in range(2, 11)}, "points")
WRITTEN = ruleset()
OTHER = ruleset(
    TARGETS,
    bonus_by_default(),
    decision("ending", "target", "points"),
    decision("quota", {size: 1 + size // 5 for size in range(3, 11)}, "elimination"),
    ship=("blackout", "chain_reaction", "daily"),
    cut=("triangles", "medium"),
    name="Mindmeet",
    duos_structure="shared",
    ai_seats="ai",
    final="shared",
    matching="forms",
    accents="ignore",
    buzzer="finish",
    group_score="pairs",
    lone_points="group",
    theme_check="list",
    round_seconds=12,
    stalemate_cap=4,
    round_cap=20,
    rescue_after=6,
)
"""As far from the written rules as a designer might go."""
