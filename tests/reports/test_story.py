import pytest
from click.testing import CliRunner

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_lab.cli import meld
from meld_lab.reports.game import standings
from meld_lab.reports.game.figures import standing_figures, story_figure
from meld_lab.reports.game.story import read_story
from meld_lab.store.database import Store
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from tests.support.games import enrolled, random_game, scripted, stored
from tests.support.pages import open_page, text_of
from tests.support.reports import played, played_medium, rows
from tests.support.sentences import said


def drawn(figure):
    return figure.chart(figure.data())


def story_of(store, game):
    with Reader.of(store, Filters(modes=("none",))) as reader:
        return read_story(reader, game.id)


def test_a_round_tells_every_try_and_why_it_came_out_so(store):
    table = scripted("points", enrolled(store, 4))
    table.do(c.Open(), c.Submit(0, "secret", 500), c.Void(), c.Open(), c.Submit(0, "r2d2", 400))
    table.do(c.Submit(0, "Light", 1500), c.Submit(1, "light", 2000), c.Submit(2, "lights", 3000), c.Miss(3), c.Reveal())
    story = story_of(store, stored(store, table))
    assert said(story.why(story.step()), "Ana", "Bo", "light", "lights") == ["Ana", "Bo", 1, "light", "lights"]
    assert rows(story.turns_of(story.step()), "player", "word", "seconds", "what_happened") == [
        ("Ana", "r2d2", 0.4, "Refused: Not a valid word"),
        ("Ana", "Light", 1.5, "Matched, 2 on this word"),
        ("Bo", "light", 2, "Matched, 2 on this word"),
        ("Cy", "lights", 3, "Alone"),
        ("Dee", None, 20, "Timed out"),
    ]
    assert story.why(story.step(1)) == "The facilitator voided this Round."
    assert story.turns_of(story.step(1)).is_empty()  # The game is running, so that word can still be played.
    assert story_figure(story, story.step()).name == "word-clusters"


def test_the_path_grows_round_by_round(store):
    story = story_of(store, played(store, "classic_pair", 2, "sofa dog", "puppy couch", "pet pet"))
    path = story_figure(story, story.step(2))
    assert path.data()["word"].to_list() == ["sofa", "dog", "puppy", "couch"]
    assert (story.rounds["crossed"].to_list(), story.rounds["distance"][-1]) == ([False, True, False], 0)


def told(story):
    """The story's finding, each row's note, and each row's places by player."""
    figure = story_figure(story, story.step())
    _, _, stops, rows, *_ = drawn(figure).layer
    places = [dict(row["player", "x"].rows()) for row in stops.data.partition_by("row")]
    return figure.finding(figure.data()), rows.data["note"].to_list(), places


def test_the_lines_follow_the_distance_and_swap_sides_when_crossed(store):
    game = played(store, "classic_pair", 2, "tree trees", "sofa dog", "puppy couch", "dogs qqx", "pet pet")
    finding, notes, (seed, near, far, crossed, _, match) = told(story_of(store, game))
    assert said(finding, "pet", "trees", "crossed", "used") == ["pet", 5, 1, "trees", 1, "crossed", 1, "used"]
    assert notes == ["", "▲ near-miss in form", "", "✕ crossed", "↺ dog again", ""]
    assert seed == match == {"Ana": 0, "Bo": 0}
    assert far["Ana"] < 3 * near["Ana"] < 0 < crossed["Ana"]


def test_of_three_lines_the_nearest_words_lie_together(store):
    game = played(store, "triangles", 3, "sofa algebra couch", "sun moon sun")
    _, _, (_, first, second) = told(story_of(store, game))
    assert abs(first["Ana"] - first["Cy"]) < min(abs(first["Bo"] - first[other]) for other in ("Ana", "Cy"))
    assert second["Ana"] == second["Cy"] != second["Bo"]


def test_a_long_game_is_drawn_whole_and_listed_first(store):
    rounds = [f"q{a}{b}x z{a}{b}j" for a in "bcdfg" for b in "hjklmn"]
    long, short = played(store, "classic_pair", 2, *rounds), played(store, "classic_pair", 2, "sun moon", "sky sky")
    racing = played(store, "duos", 4, "zebra kite")
    finding, notes, _ = told(story_of(store, long))
    assert (finding, len(notes)) == ("No match in 30 Rounds.", 31)
    with Reader.of(store, EVERYTHING) as reader:
        games = reader.frame("game/list", search="", by_length=1, size=3, skip=0)
    assert rows(games.head(2), "game_id", "words") == [(racing.id, []), (short.id, [["sun", "moon"], ["sky", "sky"]])]
    listed = text_of(open_page(store, "games", order="longest"))
    assert listed.index("qbhx · zbhj") < listed.index("…") < listed.index("qgnx") < listed.index("green-badge[sky]")


def test_near_misses_are_marked_among_many_answers(store):
    story = story_of(store, played(store, "points", 5, "tree trees sun sun -", "cat dog cow pig hen"))
    figure = story_figure(story, story.step())
    assert said(figure.finding(figure.data()), "sun") == [1, 2, 1, 2, "sun", 1]
    assert drawn(figure).data["text"].to_list()[:4] == ["sun ×2", "▲ tree", "▲ trees", "(no word)"]


def test_duos_words_are_secret_until_the_end_and_then_drawn_per_team(store):
    table = scripted("duos", enrolled(store, 4))
    table.round("sun", "sun", lane=0)
    table.round("cat", "dog", lane=1)
    running = story_of(store, stored(store, table))
    assert running.game["secret"]
    assert story_figure(running, running.step()) is None
    table.do(c.End())
    story = story_of(store, stored(store, table))
    assert story.rounds["part"].to_list() == ["Ana & Bo", "Cy & Dee"]
    assert story_figure(story, story.step(2)).data()["word"].to_list() == ["cat", "dog"]
    assert standings.score_race(story).rows() == [
        ("Ana & Bo", 0, 0),
        ("Ana & Bo", 2, 1),
        ("Cy & Dee", 0, 0),
        ("Cy & Dee", 4, 0),
    ]


def test_who_went_out_when(store):
    table = scripted("elimination", enrolled(store, 5))
    table.round("cat", "dog", "cow", "pig", "hen")
    table.do(c.Leave(4))
    for words in ("sun sun sun moon", "sky sky rain", "pet pet"):
        table.round(*words.split())
    assert standings.exits(story_of(store, stored(store, table))).rows() == [
        ("Ana", 4, "Won", 1),
        ("Bo", 4, "Lost the Final", 2),
        ("Cy", 3, "Out in Stage 2", 3),
        ("Dee", 2, "Out in Stage 1", 4),
        ("Eli", 1, "Out in Stage 1, left", 4),
    ]


def test_mediums_score_rows(store):
    story = story_of(store, played_medium(store, 3, "qa qa", "qa qb, qc qd!", "qa -", "qa qb, qc qc"))
    assert standings.score_rows(story).rows() == [
        ("Ana & Bo", 3, 2, 5),
        ("Bo & Cy", 2, None, 2),
        ("Cy & Ana", 0, None, 0),
    ]
    assert story.why(story.step(3)).endswith("It ruled that they do.")


def test_games_of_every_mode_draw_and_agree_with_the_engine(store):
    tables = [
        random_game(mode, seed, enrolled(store, rules.players[(seed - 1) * 2 % len(rules.players)]), moves=moves)
        for mode, rules in MODES.items()
        for seed, moves in ((1, 0), (2, 5000), (4, 9))
        if moves == 5000 or not rules.proposal
    ]
    for table, game in [(table, stored(store, table)) for table in tables]:
        story = story_of(store, game)
        figures = standing_figures(story)
        assert story.rounds.filter(status="revealed").height == len(table.state.history)
        for figure in figures:
            if figure.name == "score-race":
                finals = figure.data().unique("side", keep="last", maintain_order=True)["score"]
                assert tuple(finals) == table.state.scores
            if figure.name == "score-rows":
                assert tuple(figure.data()["total"]) == table.state.scores
        for step in story.rounds.tail(1).rows(named=True):
            assert "{" not in story.why(step) + story.result + "".join(story.facts)
            figures += filter(None, [story_figure(story, step)])
        assert all(drawn(figure).to_dict(validate=False) for figure in figures if figure.chart)
        assert all(figure.finding(figure.data()) for figure in figures if figure.finding and figure.data().height)


def test_the_list_pages_and_searches_but_never_finds_a_secret_word(store):
    first = played(store, "classic_pair", ["Ana", "'); drop table events;--"], "sun moon")
    second = played(store, "triangles", 3, "cat dog sun")
    duos = played(store, "duos", 4, "sun kite")
    with Reader.of(store, EVERYTHING) as reader:

        def found(search, size=10, skip=0):
            return reader.frame("game/list", search=search, by_length=0, size=size, skip=skip)["game_id"].to_list()

        assert found("", 2) + found("", 2, 2) == [duos.id, second.id, first.id]
        assert found("sun") == [second.id, first.id]
        assert found("'); drop") == found(first.id) == [first.id]
        assert found("kite") == []
        with pytest.raises(MeldError, match="not in this database"):
            read_story(reader, "nothing")


def test_an_imported_game_has_a_path_without_a_seed(database, tmp_path):
    file = tmp_path / "pairs.csv"
    file.write_text("game_id,round,word1,word2\n7,1,Cat,zzqx\n7,2,cat,two words\n7,3,pet,Pet\n")
    CliRunner().invoke(meld, ["import", str(file), "--db", str(database)])
    with Store(database) as store, Reader.of(store, Filters()) as reader:
        story = read_story(reader, reader.query("SELECT game_id FROM picked").item())
    assert "Game 7" in story.facts
    assert story.turns_of(story.step(2))["what_happened"].to_list() == [
        "Alone; flagged: Already used",
        "Alone; flagged: Not a valid word",
    ]
    path = story_figure(story, story.step())
    assert drawn(path).layer[3].data["label"].to_list() == ["Round 1", "Round 2", "Round 3"]


def test_words_that_the_table_ruled_the_same_are_not_called_alone(store):
    story = story_of(store, played_medium(store, 2, "sofa couch!"))
    assert story.turns_of(story.step())["what_happened"].to_list() == ["Ruled a match"] * 2


def test_a_leaver_stays_in_for_the_rounds_that_they_sat_out_safe(store):
    table = scripted("elimination", enrolled(store, 6))
    table.round("cat", "cat", "cow", "pig", "hen", "dog")
    table.round("sun", "sun", "moon", "star")
    table.do(c.Leave(1))
    exits = standings.exits(story_of(store, stored(store, table)))
    assert exits.filter(player="Bo").row(0)[1:3] == (2, "Out in Stage 2, left")


@pytest.mark.parametrize(("mode", "fate", "ticked"), [("triangles", "Only 2", False), ("points", "Matched, 2", True)])
def test_two_of_three_is_a_match_only_where_it_scores(store, mode, fate, ticked):
    table = scripted(mode, enrolled(store, 3))
    table.round("sun", "sun", "moon")
    story = story_of(store, stored(store, table))
    assert story.turns_of(story.step())["what_happened"][0] == f"{fate} on this word"
    assert ("✓" in str(drawn(story_figure(story, story.step())).to_dict())) == ticked
