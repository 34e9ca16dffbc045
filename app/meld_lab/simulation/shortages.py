"""Whether the designer's lists will last a game, from a few simulated ones."""

from statistics import median_high

from meld_engine.settings import Settings
from meld_engine.state import State
from meld_engine.wording import count
from meld_lab.simulation.table_time import sample_games
from meld_lab.words.own import OwnWords, typed_list


def shortages(mode: str, players: int, settings: Settings, own: OwnWords) -> list[str]:
    """A warning for each list that such a game is likely to use up."""
    lists, theme = own.for_game(settings, players), str(settings.get("theme") or "")
    listed = lists.get("theme") or typed_list(theme)[0]
    if not (seeds := lists.get("seeds") or listed):
        return []
    games, warnings = sample_games(mode, players, settings), []
    drawn, used = median_high(map(_seeds_drawn, games)), median_high(map(_words_used, games))
    if (free := len(set(seeds).difference(lists.get("retired", ())))) < drawn:
        title = own.titled(settings)["seed_list"] or theme
        after = "the Theme's" if theme and "seeds" in lists else "general ones"
        warnings.append(
            f"“{title}” has {count(free, 'Seed')}, and such a game draws about {drawn}. When they run out, it draws "
            f"{after}."
        )
    if listed and settings.get("theme_check") == "list" and len(listed) < used:
        warnings.append(
            f"Only the {len(listed)} words of “{theme}” can be played, and such a game uses up about {used}. "
            "Add words, or choose another Theme check."
        )
    return warnings


def _seeds_drawn(state: State) -> int:
    """In the lane that drew most: each has its own used words."""
    opened = [played.round.opened for played in state.history]
    return max(sum(each.lane == lane and bool(each.seed) for each in opened) for lane in range(len(state.lanes)))


def _words_used(state: State) -> int:
    return max(len(lane.used) for lane in state.lanes)
