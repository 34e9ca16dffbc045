"""The sidebar's filters share a session with every other page."""

from tests.support.pages import labelled, open_page, visit


def test_the_filters_leave_the_play_pages_choices_alone(store):
    page = open_page(store, "round_lengths", join_url="http://127.0.0.1/join", mode="points")
    assert page.multiselect(key="filter_mode").value == ["points"]
    visit(page, "play")
    assert labelled(page.pills, "Mode").value == "classic_pair"
    assert labelled(page.segmented_control, "Play on").value == "One keyboard"
