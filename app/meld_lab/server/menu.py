"""The menu, in the order of the loop: plan, play, review, decide, ship."""

from typing import NamedTuple


class MenuEntry(NamedTuple):
    title: str
    pages: dict[str, str]
    """By file in pages/, which is also its address. Of several, the first is in the menu and links to the others."""


def _page(file: str, title: str) -> MenuEntry:
    return MenuEntry(title, {file: title})


HOME = "play"
"""The page at `/`, where a facilitator starts a game."""
_CHARTS = {
    "round_lengths": "Round lengths",
    "near_misses": "Near-misses",
    "medium": "Medium",
    "proposals": "Proposals",
    "audits": "Audits",
}
MENU: dict[str, list[MenuEntry]] = {
    "": [_page("overview", "Overview"), _page("playtest", "Playtest"), _page("plan", "Plan"), _page(HOME, "Play")],
    "Review": [
        _page("ratings", "Evenings"),
        _page("games", "Games"),
        _page("word_paths", "Word paths"),
        MenuEntry("Round lengths, near-misses and more", _CHARTS),
    ],
    "Decide and ship": [
        _page("decisions", "Decision board"),
        _page("experiments", "A/B comparison"),
        _page("what_if", "What-if"),
        _page("simulator", "Simulator"),
        _page("rulebook", "Rulebook"),
    ],
    "Manage": [
        _page("words", "Words"),
        MenuEntry("Data and housekeeping", {"data": "Data", "housekeeping": "Housekeeping"}),
    ],
}
