"""A/B comparisons of two presets, and which of the two a group plays next."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from sqlmodel import col, select

from meld_engine.errors import MeldError
from meld_engine.registry import defaults_of, settings_of
from meld_lab.store.connection import Connection, sql
from meld_lab.store.database import Store, Transaction
from meld_lab.store.queries import with_views
from meld_lab.store.state import StateKey
from meld_lab.store.tables import Experiment, Preset
from meld_lab.words.own import NO_WORDS, OwnWords

Arm = Literal["a", "b"]
_OUTDATED = StateKey("outdated_comparisons", list[str], [])
"""The ids of those whose lists of words have changed since they were stopped."""


class Assignment(Struct, frozen=True):
    """A game's place in a comparison, where that is fixed beforehand."""

    experiment_id: str
    arm: Arm


def running_in(connection: Connection) -> list[Experiment]:
    """The newest of each mode, for a reader."""
    query = """SELECT DISTINCT ON (mode) id, mode, name_a, name_b, settings_a, settings_b FROM experiments
        WHERE active ORDER BY mode, created_at DESC"""
    return [
        Experiment(id=key, mode=mode, name_a=name_a, name_b=name_b, settings_a=json.loads(a), settings_b=json.loads(b))
        for key, mode, name_a, name_b, a, b in connection.execute(query).fetchall()
    ]


def experiments(store: Store) -> list[Experiment]:
    """Newest first."""
    return store.selected(select(Experiment).order_by(col(Experiment.created_at).desc()))


def active_experiment(store: Store, mode: str) -> Experiment | None:
    """The comparison that new games of this mode belong to. After a merge of two laptops, the newest."""
    return next((each for each in experiments(store) if each.active and each.mode == mode), None)


def differences(experiment: Experiment, own: OwnWords = NO_WORDS) -> list[tuple[str, str, str]]:
    """The settings that play differently in the two arms: each one's label, and its value in A and in B."""
    a, b = (defaults_of(experiment.mode) | each for each in (experiment.settings_a, experiment.settings_b))
    return [
        (setting.label, setting.shown(own.titled(a)[setting.name]), setting.shown(own.titled(b)[setting.name]))
        for setting in settings_of(experiment.mode)
        if a.get(setting.name) != b.get(setting.name) and (setting.applies(a) or setting.applies(b))
    ]


def start_experiment(store: Store, a: Preset, b: Preset, measure: str = "fun") -> Experiment:
    """Begin comparing two presets. It takes over from any comparison that is running in their mode."""
    if a.mode != b.mode:
        raise MeldError("The two presets are for different modes. Choose two of the same mode.")
    experiment = Experiment(
        mode=a.mode, name_a=a.name, name_b=b.name, settings_a=a.settings, settings_b=b.settings, measure=measure
    )
    if not differences(experiment):
        raise MeldError("These two presets play the same game. Choose two that differ in at least one setting.")
    with store.transaction() as tx:
        for other in tx.session.exec(select(Experiment).where(Experiment.mode == a.mode)):
            other.active = False
        tx.session.add(experiment)
    return experiment


def set_running(store: Store, experiment: Experiment, running: bool) -> None:
    """Stop a comparison, or take it up again in place of its mode's present one. Its games stay."""
    with store.transaction() as tx:
        if running and experiment.id in _OUTDATED.read(tx.duck):
            raise MeldError(
                "A list of words that it plays has changed since it was stopped, so new games would not be like its "
                "earlier ones. Start a new comparison."
            )
        for other in tx.session.exec(select(Experiment).where(Experiment.mode == experiment.mode)):
            other.active = running if other.id == experiment.id else other.active and not running


def outdate(tx: Transaction, ids: Sequence[str]) -> None:
    """These can never be taken up again."""
    if ids:
        _OUTDATED.write(tx.duck, sorted({*_OUTDATED.read(tx.duck), *ids}))


def next_arm(store: Store, experiment: Experiment, player_ids: Sequence[str]) -> Arm:
    """The preset that these players should play now. Asking changes nothing; only stored games count."""
    person = dict(store.fetch(with_views(sql("decisions/people")), {"players": list(player_ids)}))
    played = store.fetch(with_views(sql("decisions/arms_played")), {"experiment": experiment.id})
    people = frozenset(person.get(player, player) for player in player_ids) - {None}
    return balanced_arm([(frozenset(group), arm) for group, arm in played], people)


def balanced_arm(played: Sequence[tuple[frozenset[str], Arm]], people: frozenset[str]) -> Arm:
    """A group plays A B B A or B A A B, so that practice and tiredness favour neither.

    A new group begins with the arm that its members have met less, or else the one that fewer groups began with.
    """
    by_group: dict[frozenset[str], list[Arm]] = defaultdict(list)
    for group, arm in played:
        by_group[group].append(arm)
    own = by_group.pop(people, [])
    if own and own.count("a") == own.count("b"):
        return own[-1]
    leads_of_a = (
        own.count("a") - own.count("b"),
        sum(len(group & people) * (1 if arm == "a" else -1) for group, arm in played),
        sum(1 if arms[0] == "a" else -1 for arms in by_group.values()),
    )
    return "b" if next(filter(None, leads_of_a), 0) > 0 else "a"
