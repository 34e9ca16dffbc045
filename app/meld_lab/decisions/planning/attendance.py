"""Who a plan is for."""

from collections.abc import Sequence

from meld_lab.decisions.planning.agenda import Agenda, People
from meld_lab.store import roster, roster_records
from meld_lab.store.database import Store


def expected(store: Store, agenda: Agenda, here: Sequence[str] | None = None) -> People:
    """The roster, without those who are not coming. `here` is who has come this evening, if phones tell that."""
    listed = [person.id for person in roster.roster(store, roster.current_playtest_id(store))]
    absent, left = (set(roster.person_ids(store, each)) for each in (agenda.absent, agenda.left))
    coming = [person for person in listed if person not in absent]
    tonight = [person for person in coming if person not in left] if here is None else here
    newcomers = {*coming, *tonight} & roster_records.newcomers(store)
    return People(tuple(sorted(tonight)), tuple(sorted(coming)), tuple(sorted(newcomers)))
