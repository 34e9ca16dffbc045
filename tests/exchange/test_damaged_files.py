"""Seeded damage to every kind of file: the result is a clear error or a right import, never a traceback."""

import io
import json
import random
import zipfile
from pathlib import Path

import polars as pl
import pytest

from meld_engine.errors import MeldError
from meld_lab.exchange import checks
from meld_lab.exchange.importing import read_upload
from meld_lab.exchange.incoming import Incoming
from meld_lab.exchange.merge import merge
from meld_lab.exchange.preview import preview
from meld_lab.exchange.typed_up import TEMPLATES
from meld_lab.store.backups import back_up
from meld_lab.store.renewal import replaced
from tests.support.exchange import FILLED_GAMES, as_workbook, one_table, rows

ODD_BYTES = [
    b'"',
    b",",
    b";",
    b"\t",
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"\xc3",
    b"-",
    b"9" * 30,
    b"\xef\xbb\xbf",
    b"{",
    b"'=",
]
ODD_VALUES = [None, -1, 0, 7, 2**40, 10**30, 1.5, True, "", "x", [], [[]], [99], {}, {"9": 1}]


def damaged(content, chance):
    start = chance.randrange(len(content))
    stop = start + chance.choice([0, 1, 1, 5, 50])
    return chance.choice(
        [
            content[:start],
            content[:start] + content[stop:],
            content[:stop] + content[start:],
            content[:start] + chance.choice(ODD_BYTES) + content[stop:],
            content[:start] + chance.randbytes(stop - start) + content[stop:],
        ]
    )


def with_damaged_member(content, chance, wanted):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(out, "w") as target:
        victim = chance.choice([name for name in source.namelist() if any(part in name for part in wanted)])
        for name in source.namelist():
            target.writestr(name, damaged(source.read(name), chance) if name == victim else source.read(name))
    return out.getvalue()


def read(store, content):
    """What the file holds, or None if it was refused."""
    try:
        return read_upload(store, content)
    except MeldError as error:
        assert str(error).endswith(".") and len(str(error)) < 1000
        return None


def contents(incoming):
    ids = [*incoming.tables["games"]["id"], *incoming.tables["players"]["id"]] * incoming.by_name  # They are random.
    return {
        name: frame.drop("started_at", "created_at", "wall_time", "day", strict=False).rows()
        for name, frame in replaced(incoming.tables, {key: f"#{place}" for place, key in enumerate(ids)}).items()
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("layout", TEMPLATES)
def test_damaged_csv(unused, layout, encoding):
    chance, refused = random.Random(layout), 0
    for _ in range(50):
        content = damaged(TEMPLATES[layout].encode(encoding), chance)
        if incoming := read(unused, content):
            checks.check(incoming)
            text = content.decode(encoding if encoding == "utf-16" else "cp1252", errors="ignore")
            typed = [json.loads(payload).get("text") for payload in incoming.tables["events"]["payload"]]
            words = [word for word in typed if word]
            assert all(
                word in text.replace('"', "")
                for word in words
                if word.isascii() and word.isalpha() and "ï»¿" not in text
            )
            lines = [line for line in text.splitlines() if line.strip(',;\t"ï»¿ ')]
            assert len(words) >= len(lines) - 2  # Every row below the header, and a title, gave a word.
        else:
            refused += 1
    assert 20 < refused < 100


def test_a_file_with_checksums_is_read_right_or_not_at_all(full, exports, unused):
    table = [line.split(",") for line in TEMPLATES["word"].splitlines()]
    files = [exports["csv"], exports["parquet"], as_workbook(table), Path(back_up(full)).read_bytes()]
    chance = random.Random(1)
    for content in files:
        right = contents(read(unused, content))
        results = [read(unused, damaged(content, chance)) for _ in range(8)]
        assert None in results
        assert all(contents(result) == right for result in results if result)


def test_damage_inside_a_sound_zip(exports, unused):
    table = [line.split(",") for line in TEMPLATES["round"].splitlines()]
    chance, tables = random.Random(2), ("about", "games", "events", "players", "presets", "ratings", "notes")
    for content, wanted in (
        (exports["csv"], tables),
        (exports["parquet"], tables),
        (as_workbook(table), ["xml"]),
    ):
        results = [read(unused, with_damaged_member(content, chance, wanted)) for _ in range(12)]
        assert None in results
        assert all(result.tables["games"].height in (0, 1, 2, FILLED_GAMES) for result in results if result)


def test_whatever_events_are_let_in_can_be_derived_shown_and_exported(exports, store):
    whole, chance = read(store, exports["csv"]).tables, random.Random(3)
    games, events, refused = [], [], 0
    for number in range(200):
        game = whole["games"].slice(chance.randrange(whole["games"].height), 1)
        log = whole["events"].filter(game_id=game["id"].item()).with_columns(game_id=pl.lit(f"g{number}")).to_dicts()
        victim = chance.choice(log)
        fields = json.loads(victim["payload"])
        if fields and chance.random() < 0.7:
            victim["payload"] = json.dumps(fields | {chance.choice(list(fields)): chance.choice(ODD_VALUES)})
        else:
            victim.update({name: value for name, value in chance.choice(log).items() if name in ("type", "payload")})
        one = Incoming(
            {"games": game.with_columns(id=pl.lit(f"g{number}")), "events": pl.DataFrame(log, whole["events"].schema)}
        )
        try:
            checks.check(one)
        except MeldError:
            refused += 1
        else:
            games.append(one.tables["games"])
            events.append(one.tables["events"])
    assert 100 < refused < 200
    incoming = Incoming({"games": pl.concat(games), "events": pl.concat(events), "players": whole["players"]})
    assert preview(store, merge(store, incoming, "odd")).height == len(games)
    assert len(one_table(store, "games")) == len(games)
    assert rows(store, "SELECT game_key, round_id FROM fact_rounds GROUP BY ALL HAVING count(*) > 1") == []
