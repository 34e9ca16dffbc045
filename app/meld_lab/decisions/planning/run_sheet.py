"""The agenda in words, and as one file to print."""

from collections.abc import Callable, Mapping

import msgspec

from meld_engine.registry import mode_named
from meld_engine.wording import listed
from meld_lab.decisions.planning.agenda import Agenda, PlanChange
from meld_lab.decisions.planning.games import PlannedGame
from meld_lab.store.themes import rethemed
from meld_lab.templating import templates_of

_LISTED = 4


def clock(minute: int) -> str:
    return f"{minute // 60}:{minute % 60:02}"


def seats_in_words(game: PlannedGame, names: Mapping[str, str]) -> str:
    seated = [names[player] for player in game.seats]
    if mode_named(game.mode).teams:
        return " · ".join(" + ".join(seated[seat : seat + 2]) for seat in range(0, len(seated), 2))
    return listed(seated)


def change_in_words(change: PlanChange, names: Mapping[str, str]) -> str:
    people = [
        f"{how} {_some([names[each] for each in who])}"
        for how, who in (("with", change.came), ("without", change.went))
        if who
    ]
    said = [" ".join(["Planned again", " and ".join(people)]).strip() + "."]
    said += [
        f"{what}: {_some(list(titles))}."
        for what, titles in (("More of", change.added), ("Less of", change.dropped))
        if titles
    ]
    if not change.added and not change.dropped:
        said.append("This evening has the same games, though Targets, Themes and seats may differ.")
    return " ".join([*said, "Later evenings have changed."] if change.later_evenings else said)


def _some(items: list[str]) -> str:
    return listed(items if len(items) <= _LISTED else [*items[: _LISTED - 1], f"{len(items) - _LISTED + 1} more"])


def run_sheet(agenda: Agenda, names: Mapping[str, str], hide: Callable[[str], str]) -> str:
    """HTML that needs no network, with an evening a page. `hide` masks the names, and the Themes."""
    agenda = msgspec.json.decode(rethemed(msgspec.json.encode(agenda).decode(), hide), type=Agenda)
    names = {key: hide(name) for key, name in names.items()}
    return _TEMPLATES.get_template("run_sheet.html").render(agenda=agenda, names=names)


_TEMPLATES = templates_of("meld_lab.decisions.planning", clock=clock, seats_in_words=seats_in_words)
