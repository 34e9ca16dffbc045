import math

import numpy as np
import pytest

from meld_lab.words.meaning import NEAR, compare, known, singular

KINDS = {
    "form": "light/lights, run/running, mouse/mice, ran/running, dog/dog's, aardvark/aardvarks, "
    "rain/rainy, different/difference, teacher/teaching, strong/strength, bakers/bakery",
    "spelling": "colour/color, centre/center, grey/gray, café/cafe, recieve/receive, sit ups/sit-ups",
    "meaning": "sofa/couch, sea/ocean, big/large, sofas/couch, holiday/vacation, weird/strange, pursue/chase",
    None: "cat/hat, hot/cold, dog/cat, four/for, filled/filed, news/new, Light/light, qzxjkv/qzxjkv, qzxjkv/table, "
    "corn/corner, moth/mother, father/mother, go/stop, careful/careless, second/third, blue/green, dog/animal",
}


@pytest.mark.parametrize(
    ("kind", "pair"), [(kind, pair) for kind, pairs in KINDS.items() for pair in pairs.split(", ")]
)
def test_the_kind_of_near_miss_is_the_same_either_way_round(kind: str | None, pair: str) -> None:
    first, second = pair.split("/")
    assert compare([first, second], [second, first])[0] == [kind, kind]


def test_similarity_runs_from_unrelated_to_the_same() -> None:
    _, (same, synonym, related, unrelated, unknown) = compare(
        ["sofa", "sofa", "beach", "sofa", "sofa"], ["Sofa", "couch", "sand", "volcano", "qzxjkv"]
    )
    assert same == pytest.approx(1, abs=1e-5)
    assert same > synonym > related > NEAR
    assert abs(unrelated) < 0.2
    assert math.isnan(unknown)


def test_many_pairs_get_the_answers_that_each_gets_alone() -> None:
    words = ["light", "lights", "sofa", "couch", "qzxjkv", "colour", "color", "ice cream", ""]
    first, second = np.random.default_rng(0).choice(words, (2, 5000)).tolist()
    kinds, similarities = compare(first, second)
    for place in range(0, 5000, 97):
        kind, similarity = compare([first[place]], [second[place]])
        assert [kinds[place]] == kind
        assert np.allclose(similarities[place], similarity, atol=1e-5, equal_nan=True)


def test_compare_takes_no_pairs_but_not_half_a_pair() -> None:
    kinds, similarities = compare([], [])
    assert (kinds, len(similarities)) == ([], 0)
    with pytest.raises(ValueError, match="as many"):
        compare(["one"], [])


def test_known_spots_made_up_words() -> None:
    assert all(map(known, ["Table", "aardvarks", "t-shirt", "ice cream", "café", "dog's"]))
    assert not any(map(known, ["blorptastic", "recieve", "ice qzxjkv", ""]))


def test_singular_changes_only_plurals() -> None:
    plurals = {"Lights": "light", "mice": "mouse", "wolves": "wolf", "movies": "movie", "ice-creams": "ice-cream"}
    assert {word: singular(word) for word in plurals} == plurals
    others = ["news", "bus", "glass", "series", "running", "qzxjkvs", ""]
    assert list(map(singular, others)) == others
