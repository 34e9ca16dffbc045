"""What a merge has to say about consent. sql/views/standing_refusals.sql decides it."""

from collections.abc import Mapping

import polars as pl

from meld_lab.store.exchange import consent_in
from meld_lab.store.names import erased_name, pseudonym
from meld_lab.store.renewal import Tables


def conflicts(here: Tables, theirs: Tables, added: Tables, links: Mapping[str, str]) -> list[str]:
    """For each person who gave consent on one laptop and refused it on the other."""
    news = {*added["roster_records"].filter(kind="consent")["player_id"], *links}
    if not news:
        return []
    players = pl.concat([here["players"], added["players"]])
    person = {key: same_as or key for key, same_as in players.select("id", "same_as").rows()}
    for key, other in links.items():
        old, new = person.get(key), person.get(other, other)
        person = {player: new if each == old else each for player, each in person.items()}
    players = players.with_columns(same_as=pl.col("id").replace_strict(person))
    both = pl.concat([here["roster_records"], added["roster_records"]])
    ours, files, after = (
        consent_in(players, rows) for rows in (here["roster_records"], theirs["roster_records"], both)
    )
    names, changed = dict(players.select("id", "name").rows()), {person.get(key) for key in news}
    return [
        f"{names[key]} gave consent on one laptop and refused it on the other. The refusal stands. "
        "If they have changed their mind, record their consent again on the roster."
        for key in sorted(after)
        if key in changed and after[key] is False and True in (ours.get(key), files.get(key))
    ]


def remarks(here: Tables, theirs: Tables, added: Tables) -> list[str]:
    found, refused = [], set(theirs["roster_records"].filter(kind="consent", value=False)["player_id"])
    linked = {key for pair in theirs["players"].select("id", "same_as").drop_nulls().rows() for key in pair}
    arrived = added["players"].select("id", "name", pl.coalesce("same_as", "id")).rows()
    for code in sorted({name for key, name, person in arrived if name == pseudonym(person) and key in refused}):
        found.append(
            f"{code} refused consent on the other laptop, and so comes under that code. If they have played here too, "
            "link the two under Players on the Data page: until then the refusal does not cover their name here. "
            "The same page on the other laptop shows who it is."
        )
    both = theirs["players"].join(here["players"], on="id", suffix="_here")
    for key, name, name_here in both.select("id", "name", "name_here").rows():
        if name == erased_name(key) != name_here and key not in linked:
            found.append(f"{name_here} was erased on the other laptop. Erase the name here too, on the Data page.")
    return found
