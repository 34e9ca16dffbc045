"""Filters that imply other filters, and the games that the filters leave out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from meld_engine.errors import MeldError
from meld_engine.registry import mode_named
from meld_engine.wording import count
from meld_lab.reports.style import VENUES, mode_title
from meld_lab.store.reader import Filters, Reader


class PassedOver(NamedTuple):
    """The games that fit the filters but for one switch."""

    other_source: int
    """Simulated games if people's were asked for, and the other way round."""
    ai: int
    proposals: int
    excluded: int


def as_meant(filters: Filters) -> Filters:
    """Whoever asks for nothing but proposed modes is asking for proposals. A mode that does not exist is an error."""
    proposed = [mode_named(mode).proposal for mode in filters.modes]
    return replace(filters, proposals=True) if proposed and all(proposed) else filters


def check_names(filters: Filters, reader: Reader) -> None:
    """Filters that were typed must name what exists, or they would silently pick the wrong games."""
    if unknown := set(filters.venues) - set(VENUES):
        raise MeldError(f"There is no venue {unknown.pop()!r}. The venues are: {', '.join(VENUES)}.")
    if not (filters.playtests or filters.without):
        return
    filters, playtests = reader.shown_filters(filters), reader.frame("reports/playtests")
    if unknown := set(filters.playtests) - {*playtests["id"], *playtests["name"]}:
        raise MeldError(f"There is no playtest {unknown.pop()!r}. The playtests are {playtests['name'].to_list()}.")
    games = reader.frame("reports/named_games", names=list(filters.without))
    if unknown := set(filters.without) - {*games["id"], *games["label"]}:
        raise MeldError(f"There is no game {unknown.pop()!r}. Give a game_id or label from the table of games.")
    for (label,), same in games.filter(games["label"].is_in(filters.without)).group_by("label", maintain_order=True):
        if same.height > 1:
            ids = ", ".join(f"{key} ({evening or 'undated'})" for key, evening in same["id", "evening"].rows())
            raise MeldError(f"{same.height} games have the label {label!r}. Give the id of the one you mean: {ids}.")


def filters_in_words(reader: Reader) -> list[str]:
    """Each filter that is on, for a caption or a file's name."""
    filters = reader.filters
    named = dict(reader.frame("reports/playtests")["id", "name"].rows()) if filters.playtests else {}
    switches = {"AI seats": filters.ai, "proposals": filters.proposals, "house rules": filters.house_rules == "pooled"}
    return [
        *map(mode_title, filters.modes),
        *(f"{size} players" for size in filters.sizes),
        *(VENUES[venue] for venue in filters.venues),
        *(f"{end} {day}" for end, day in (("from", filters.first_day), ("to", filters.last_day)) if day),
        *[f"without {count(len(filters.without), 'game')}"] * bool(filters.without),
        *(f"with {name}" for name, on in switches.items() if on),
        *(named.get(each) or reader.hide(each) for each in filters.playtests),
    ]


def house_ruled(reader: Reader, modes: Sequence[str] = ()) -> int:
    """How many of the reader's games have a house rule."""
    return int(reader.frame("reports/house_ruled", modes=list(modes)).item())


def passed_over(reader: Reader) -> PassedOver:
    with reader.refiltered(simulated=None, ai=True, proposals=True, excluded=True) as wider:
        asked = {name: bool(getattr(reader.filters, name)) for name in ("simulated", "ai", "proposals")}
        return PassedOver(*wider.frame("reports/passed_over", **asked).row(0))


def flags_to_add(reader: Reader, pools_rules: bool) -> str:
    """For `meld report`: what was left out that the designer may have meant to count."""
    if reader.count():
        if pools_rules and reader.filters.house_rules == "apart" and (games := house_ruled(reader)):
            return f"Left out: {count(games, 'game')} with a house rule. Add --house-rules to count them too."
        return ""
    others = passed_over(reader)
    if others.proposals:
        return "The only games that fit are proposals. Add --proposals to count them."
    if others.ai:
        return "The only games that fit have AI seats. Add --ai to count them."
    if others.other_source and not reader.filters.simulated:
        return "The only games that fit are simulated. Add --simulated to report on them."
    return ""
