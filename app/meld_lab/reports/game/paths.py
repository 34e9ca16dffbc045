"""The story of two or three players' words: their lines come together and apart with the distance in meaning."""

import math
from itertools import accumulate, pairwise, permutations
from typing import Any

import altair as alt
import polars as pl

from meld_engine.wording import count, listed
from meld_lab.reports.game.story import Row
from meld_lab.reports.report import Chart
from meld_lab.reports.style import GREEN, GREY, INK, KIND_SYMBOLS, ORANGE, VERMILION, lines_by
from meld_lab.words.meaning import compare

Distances = dict[tuple[str, str], float]
_GAPS = {2: (0.04, 0.96), 3: (0.3, 0.3)}
"""By the number of different words: the least gap between two, and what unrelated meanings add to it. The middle one
of three needs room for its text."""
_STEADINESS = 0.1
"""What moving sideways costs, against width: two of three lines swap only to bring words about 0.4 closer."""
_UNKNOWN = 0.8
"""The distance that is drawn when a meaning is not known: about the mean of people's unmatched words."""
_LOOKS: dict[str, dict[str, Any]] = {
    "opening": {"color": INK, "fontStyle": "italic"},
    "word": {"color": INK},
    "match": {"color": GREEN, "fontWeight": "bold"},
    "miss": {"color": GREY, "fontStyle": "italic"},
}


def path_finding(words: pl.DataFrame, needed: int) -> str:
    """`words` is from `Story.words_until`. It takes `needed` players on a word to match."""
    rounds = words.partition_by("round_id")
    matches = [played for played in rounds if _matching(played, needed)]
    if not matches:
        found = f"No match in {count(len(rounds), 'Round')}"
    elif len(matches) == 1 and matches[0] is rounds[-1]:
        found = f"They matched on {listed(_matching(matches[0], needed))} in Round {matches[0]['round'][0]}"
    else:
        found = f"{len(matches):,} of {len(rounds):,} Rounds had a match"
    near = words.drop_nulls("near_miss").partition_by("round_id")
    events = []
    if near:
        pair = listed(near[0]["word"].unique(maintain_order=True).to_list())
        number = near[0]["round"][0]
        several = f"{len(near):,} near-misses (first {pair}, in Round {number})"
        events.append(f"a near-miss in Round {number} ({pair})" if len(near) == 1 else several)
    if crossed := words.filter("crossed")["round_id"].n_unique():
        events.append(count(crossed, "crossed Round"))
    if dodges := words.drop_nulls("used_word").n_unique(["round_id", "word"]):
        events.append(f"{count(dodges, 'used word')} brought back in another form")
    return f"{found}, with {listed(events)}." if events else f"{found}."


def _matching(played: pl.DataFrame, needed: int) -> list[str]:
    """The words of a Round that made its match."""
    words = played["word"].drop_nulls().to_list()
    return [word for word in dict.fromkeys(words) if words.count(word) >= needed or played["ruled_same"][0]]


def _distances(words: pl.DataFrame) -> Distances:
    """Between each two words of a Round, each word with itself too. NaN where a meaning is not known."""
    said = words.select("round_id", "word").drop_nulls()
    pairs = said.join(said, on="round_id").select("word", "word_right").unique()
    _, similarity = compare(pairs["word"].to_list(), pairs["word_right"].to_list())
    return dict(zip(pairs.rows(), (1 - similarity).clip(0, 1).tolist(), strict=True))


def _places(answers: dict[int, str], before: dict[int, float], distances: Distances) -> dict[str, float]:
    """Each different answer and its place, from the left. Near words lie side by side, and lines cross least."""
    different = list(dict.fromkeys(answers.values()))
    least, added = _GAPS.get(len(different), (0, 0))

    def placed(order: tuple[str, ...]) -> dict[str, float]:
        apart = (distances.get(pair, 1) for pair in pairwise(order))
        gaps = [least + added * (_UNKNOWN if math.isnan(each) else each) for each in apart]
        return dict(zip(order, accumulate(gaps, initial=-sum(gaps) / 2), strict=True))

    def cost(places: dict[str, float]) -> float:
        moved = sum((places[answer] - before.get(seat, 0)) ** 2 for seat, answer in answers.items())
        return max(places.values()) + _STEADINESS * moved

    return min(map(placed, permutations(different)), key=cost)


def _notes(played: pl.DataFrame) -> tuple[str, str] | None:
    """What is written beside a Round, and the colour of the band behind it."""
    kinds = played["near_miss"].drop_nulls().unique(maintain_order=True)
    notes = [(f"{KIND_SYMBOLS[kind]} near-miss in {kind}", ORANGE) for kind in kinds if not played["ruled_same"][0]]
    if played["crossed"][0]:
        notes.append(("✕ crossed", VERMILION))
    if used := played["used_word"].drop_nulls().unique(maintain_order=True).to_list():
        notes.append((f"↺ {listed(used)} again", ""))
    return (", ".join(text for text, _ in notes), notes[0][1]) if notes else None


def _layout(words: pl.DataFrame, needed: int) -> tuple[list[Row], list[Row], list[Row]]:
    """The picture's rows, each player's stop in each row, and the words written there."""
    distances = _distances(words)
    rows: list[Row] = []
    stops: list[Row] = []
    texts: list[Row] = []
    before: dict[int, float] = {}
    leg = 0
    for played in words.partition_by("round_id"):
        first = played.row(0, named=True)
        if first["attempt"] == 1 and (opening := first["seed"] or first["reference_words"]):
            leg, before = leg + 1, {}
            rows.append({"row": len(rows), "label": "Seed" if first["seed"] else "Start", "note": "", "band": ""})
            at = {"row": len(rows) - 1, "x": 0.0}
            stops += [at | {"player": player, "leg": leg, "known": True} for player in played["player"]]
            texts.append(at | {"text": opening, "kind": "opening", "align": "left"})
        note, band = _notes(played) or ("", "")
        rows.append({"row": len(rows), "label": f"Round {first['round']}", "note": note, "band": band})
        matching = _matching(played, needed)
        answers = {seat: word or f"{player}: no word" for seat, player, word in played["seat", "player", "word"].rows()}
        if first["ruled_same"]:
            answers, matching = dict.fromkeys(answers, " / ".join(matching)), [" / ".join(matching)]
        places = _places(answers, {seat: -x if first["crossed"] else x for seat, x in before.items()}, distances)
        before = {seat: places[answer] for seat, answer in answers.items()}
        for seat, player, word in played["seat", "player", "word"].rows():
            known = word is not None and (answers[seat] in matching or not math.isnan(distances[word, word]))
            stops.append({"row": len(rows) - 1, "x": before[seat], "player": player, "leg": leg, "known": known})
        for place, (answer, x) in enumerate(places.items()):
            kind = "match" if answer in matching else "word" if answer in played["word"].to_list() else "miss"
            align = "right" if place == 0 and len(places) > 1 else "left"
            text = f"✓ {answer}" if kind == "match" else answer
            texts.append({"row": len(rows) - 1, "x": x, "text": text, "kind": kind, "align": align})
    return rows, stops, texts


def word_path(words: pl.DataFrame, needed: int) -> Chart:
    """A row a Round and a line a player, down from the Seed. It takes `needed` players on a word to match."""
    rows, stops, texts = map(pl.DataFrame, _layout(words, needed))
    players = words.sort("seat")["player"].unique(maintain_order=True).to_list()
    colour, dash = lines_by("player", players, orient="top")
    x = alt.X("x:Q", axis=None).scale(domain=[-1.25, 1.6], nice=False)
    y = alt.Y("row:Q", axis=None).scale(domain=[rows.height - 0.5, -0.5], nice=False)
    # A line runs straight past its word, and bends (in a smoothstep) only between two rows.
    onward = stops.with_columns(to=pl.col("x").shift(-1).over("player", "leg")).drop_nulls("to")
    lines = (
        alt.Chart(onward.rename({"x": "start", "row": "top"}))
        .transform_calculate(t="sequence(0, 1.01, 0.1)")
        .transform_flatten(["t"])
        .transform_calculate(
            row="datum.top + (datum.t == 0 ? 0 : datum.t > 0.99 ? 1 : 0.15 + 0.7 * datum.t)",
            x="lerp([datum.start, datum.to], datum.t * datum.t * (3 - 2 * datum.t))",
        )
        .mark_line(strokeWidth=2.5)
        .encode(x, y, colour, dash, detail="leg:N", order="row:Q")
    )
    dots = alt.Chart(stops).mark_circle(size=80, opacity=alt.ExprRef("datum.known ? 1 : 0.3")).encode(x, y, colour)
    bands = (
        alt.Chart(rows.filter(pl.col("band") != ""))
        .transform_calculate(row="datum.row - 0.45", bottom="datum.row + 0.9")
        .mark_rect(opacity=0.14, color=alt.ExprRef("datum.band"), cornerRadius=4)
        .encode(y, y2="bottom:Q")
    )
    margins = alt.Chart(rows).encode(y)
    layers = [
        bands,
        lines,
        dots,
        margins.mark_text(align="left", color=GREY, fontSize=12).encode(x=alt.value(6), text="label:N"),
        margins.mark_text(align="right", color=INK, fontSize=12, dx=-6, limit=alt.ExprRef("width * 0.22")).encode(
            x=alt.value("width"), text="note:N", tooltip="note:N"
        ),
    ]
    beside: dict[str, Any] = {
        "align": alt.ExprRef("datum.align"),
        "dx": alt.ExprRef("datum.align == 'left' ? 10 : -10"),
        "limit": alt.ExprRef("width * (datum.kind == 'word' ? 0.17 : 0.33)"),
    }
    for part in texts.partition_by("kind"):
        written = alt.Chart(part).mark_text(fontSize=16, **beside, **_LOOKS[part["kind"][0]])
        layers.append(written.encode(x, y, text="text:N", tooltip="text:N"))
    return alt.layer(*layers, height=42 * rows.height + 40)
