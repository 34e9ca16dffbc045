"""From a Round's last word to its Reveal on each screen. Every phone is a Chromium context on this same machine."""

from statistics import median

from meld_engine.events import WordAccepted
from meld_lab.store.database import Store
from meld_lab.store.log import read_log
from tests.benchmarks.bench import p95, row
from tests.benchmarks.turns import words
from tests.support.app import App
from tests.support.stage import join, phone, screen, set_up

ROUNDS = {2: 40, 10: 15}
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
    await until("#word");
    window.revealed = until('[data-screen="reveal"]').then(() => new Promise(requestAnimationFrame)).then(Date.now);
    document.querySelector("#word").value = word;
    const submit = () => ((window.sent = Date.now()), document.querySelector(".answer").requestSubmit());
    window.send = after => void setTimeout(submit, after);
    if (!last) submit(), await until('[data-screen="waiting"]');
}"""


def delays(bench, rooms, players):
    database, fresh, taken, sent = bench.database(), words(), [], set()
    with App(database, "--lan") as app:
        laptop, tables = bench.page(), []
        for room in range(rooms):
            numbers = {"Round Timer": 120, "Reveal pause": 1}
            set_up(laptop, f"{app.url}/?key={app.key}", "Points", (), numbers, {"Ending": "Target"}, phones=True)
            tables.append([phone(bench.browser, app.url) for _ in range(players)])
            for seat, each in enumerate(tables[-1]):
                join(each, f"Player {room}-{seat}", laptop.locator(".code").inner_text())
            laptop.get_by_role("button", name=f"Start with {players} players").click()
            screen(laptop, "intro")
            if room < rooms - 1:
                laptop.keyboard.press("F2")
                laptop.get_by_role("button", name="Back to set-up").click()
        for _ in range(ROUNDS[players]):
            for table in tables:
                for each in table:
                    each.evaluate(PLAY, [word := next(fresh), each is table[0]])
                    sent.add(word)
            for number, table in enumerate(tables):
                table[0].evaluate("after => window.send(after)", 400 + number * APART_MS)
            laptop.wait_for_timeout(800 + rooms * APART_MS)
            for table in tables:
                taken += [each.evaluate("window.revealed") - table[0].evaluate("window.sent") for each in table]
    for context in bench.browser.contexts:
        context.close()
    with Store(database) as store:
        logged = [each.event for key in range(1, rooms + 1) for each in read_log(store, key)]
    assert {event.word for event in logged if isinstance(event, WordAccepted)} == sent, "A word was lost."
    return taken


def rooms(bench):
    two = delays(bench, 1, 2)
    for what, count in (("10 players in one room", 1), ("30 in three", 3)):
        many = delays(bench, count, 10)
        label = f"last word to the Reveal, p95, {what} (median {median(many):.0f} ms); baseline: 2 players"
        row(label, p95(many), p95(two), "ms", 3)
