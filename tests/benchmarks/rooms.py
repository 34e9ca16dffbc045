"""From a Round's last word to its Reveal on each screen. Every phone is a Chromium context on this same machine."""

from meld_engine.events import WordAccepted
from meld_lab.play.desk import GameSetup
from meld_lab.play.joining import join
from meld_lab.server.routes import phone_id
from meld_lab.store.database import Store
from meld_lab.store.log import read_log
from tests.benchmarks.bench import beside, head, line, p95
from tests.benchmarks.labs import SIZES
from tests.benchmarks.turns import words
from tests.support.app import App
from tests.support.lab import Lab
from tests.support.screens import phone

ROUNDS = {2: 10, 10: 6}
APART_MS = 300
"""Between the last words of two rooms."""
# Answers the next prompt, at once or when told to, and notes when the frame that draws the Reveal begins.
PLAY = """async ([word, last]) => {
    const until = selector => new Promise(done => {
        const look = () => document.querySelector(selector) && (observer.disconnect(), done());
        const observer = new MutationObserver(look);
        observer.observe(document.body, {subtree: true, childList: true});
        look();
    });
    await until("#word[data-turn]");
    window.revealed = until('[data-screen="reveal"]').then(() => new Promise(requestAnimationFrame)).then(Date.now);
    document.querySelector("#word").value = word;
    const submit = () => ((window.sent = Date.now()), document.querySelector(".answer").requestSubmit());
    window.send = after => void setTimeout(submit, after);
    if (!last) submit(), await until('[data-screen="waiting"]');
}"""


def store_rooms(database, seating):
    """Set-up hosts one room at a time, so these are stored in play. Each phone's secret is its player's name."""
    setup = GameSetup("points", {"round_seconds": 120, "reveal_seconds": 1, "ending": "target"})
    with Store(database) as store:
        rooms = Lab(store).rooms
        for names in seating:
            room = rooms.new("hosted", setup)
            for name in names:
                join(rooms, phone_id(name), name, room.code, "")
            rooms.start(room)


def delays(bench, games, rooms, players):
    database, fresh, taken, sent = bench.database(games), words(), [], set()
    seating = [[f"Player{room}-{seat}" for seat in range(players)] for room in range(rooms)]
    store_rooms(database, seating)
    with App(database, "--lan") as app:
        tables = [[phone(bench.browser, app.url, secret=name) for name in names] for names in seating]
        for _ in range(ROUNDS[players]):
            for table in tables:
                for each in table:
                    each.evaluate(PLAY, [word := next(fresh), each is table[0]])
                    sent.add(word)
            for number, table in enumerate(tables):
                table[0].evaluate("after => window.send(after)", 400 + number * APART_MS)
            tables[0][0].wait_for_timeout(800 + rooms * APART_MS)
            for table in tables:
                taken += [each.evaluate("window.revealed") - table[0].evaluate("window.sent") for each in table]
    for context in bench.browser.contexts:
        context.close()
    with Store(database) as store:
        logged = [each for key in range(games + 1, games + rooms + 1) for each in read_log(store, key)]
    assert {event.word for event in logged if isinstance(event, WordAccepted)} == sent, "A word was lost."
    return taken


def rooms(bench):
    head("last word to the Reveal, p95 (≤ 3x)", "30 phones in three rooms", "baseline: a pair")
    for size in SIZES:
        two, many = p95(delays(bench, size, 1, 2)), p95(delays(bench, size, 3, 10))
        line(f"{size:,} games", beside(many, two, 3, "ms"), f"{two:.0f} ms")
