"""The sidebar's filters share a session with every other page."""

from datetime import date

from meld_lab.reports.picking import filters_in_words
from meld_lab.store.reader import Filters, Reader
from meld_lab.ui.reports import file_name
from tests.support.pages import labelled, open_page, press, text_of, visit
from tests.support.reports import played


def test_the_filters_leave_the_play_pages_choices_alone(store):
    page = open_page(store, "round_lengths", join_url="http://127.0.0.1/join", mode="points")
    assert page.multiselect(key="filter_mode").value == ["points"]
    visit(page, "play")
    assert labelled(page.pills, "Mode").value == "classic_pair"
    assert labelled(page.segmented_control, "Play on").value == "hot_seat"


def test_a_bookmark_of_a_missing_playtest_shows_no_other_games(store):
    played(store, "classic_pair", 2, "sun sun")
    page = open_page(store, "round_lengths", playtest="gone", venue="moon")
    text = text_of(page)
    assert "names a playtest that is not in this database" in text and "No games fit" in text and "“moon”" in text
    assert "(1 game)" in text_of(press(page, "Clear the filters"))


def test_a_download_is_named_after_its_games(store):
    with Reader.of(store, Filters(modes=("points",), sizes=(4,), first_day=date(2030, 1, 2), without=("g",))) as reader:
        about = " ".join(filters_in_words(reader))
    assert file_name("ratings-by-size", about, True) == (
        "ratings-by-size-points-4-players-from-2030-01-02-without-1-game-simulated"
    )
    assert file_name("ratings", "../Zoë's: night", False) == "ratings-zoë-s-night"
