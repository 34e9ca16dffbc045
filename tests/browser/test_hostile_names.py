"""Names that look like formulas, HTML, Markdown or SQL stay just that text, on every page."""

from playwright.sync_api import expect

from meld_lab.paths import PAGES
from meld_lab.play.desk import GameSetup
from meld_lab.store import experiments, feedback, presets, roster
from meld_lab.store.database import Store
from tests.support.app import App
from tests.support.chromium import download, settle
from tests.support.games import enrolled, random_game, stored
from tests.support.lab import Lab
from tests.support.screens import join, phone, play_round, screen, set_up

NAMES = ["=1+1", "<b>x</b>", "**x**", ":red[x]", "') drop table events --", "![x](/x.png)"]
# Had any name been read as markup, some element would hold just "x", or be that image.
MARKUP = """() => {
    const all = root => [...root.querySelectorAll("*")]
        .flatMap(each => [each, ...each.shadowRoot ? all(each.shadowRoot) : []]);
    return all(document).filter(each => each.textContent === "x" || each.matches("img[alt=x]"))
        .map(each => each.outerHTML);
}"""


def text_of(page):
    settle(page)
    assert page.evaluate(MARKUP) == []
    return page.locator("body").text_content().replace("\u2060", "")


def visit(page, url):
    """As by the Back button, which spares loading Streamlit's scripts again."""
    if "?" in url or url == page.url:
        page.goto(url)
        return
    title = page.locator("h2").all_inner_texts()
    page.evaluate("url => (history.pushState(null, '', url), dispatchEvent(new PopStateEvent('popstate')))", url)
    expect(page.locator("h2")).not_to_have_text(title)


def fill(store):
    """Returns the id of a game with all of them in it."""
    playtest = roster.start_playtest(store, " ".join(NAMES))
    people = enrolled(store, NAMES)
    arms = [presets.save_preset(store, "points", name, {"round_seconds": 9 + n}) for n, name in enumerate(NAMES[1:3])]
    experiments.start_experiment(store, *arms)
    for mode, players in (
        ("classic_pair", 2),
        ("triangles", 3),
        ("daily", 2),
        ("medium", 6),
        ("duos", 6),
        ("points", 6),
    ):
        game = stored(store, random_game(mode, 1, people[:players], mishaps=False))
        feedback.add_note(store, " ".join(NAMES), playtest.id, game.id)
        feedback.rate(store, game.id, people[1], "fun", 4)
    Lab(store).desk.start(GameSetup("points"), people)
    return game.id


def test_every_page_and_the_report(browser, page, database):
    with Store(database) as store:
        game, playtest = fill(store), roster.current_playtest(store).id
    with App(database, "--lan") as app:
        page.goto(f"{app.url}/?key={app.key}")
        texts = {}
        for path in [
            "",
            *sorted(file.stem for file in PAGES.glob("*.py") if file.stem != "play"),
            f"games?game={game}",
        ]:
            visit(page, f"{app.url}/{path}")
            texts[path] = text_of(page)
            for tab in page.get_by_role("tab").all()[1:]:
                tab.click()
                text_of(page)
        for path in ("", "games", f"games?game={game}"):
            assert [name for name in NAMES if name not in texts[path]] == [], path

        page.goto(f"{app.url}/decisions?playtest={playtest}&card=accents")
        page.get_by_label("Reason").fill(" ".join(NAMES))
        page.get_by_role("dialog").get_by_role("button", name="Decide").click()
        expect(page.get_by_role("dialog")).to_contain_text("Decided: Count accents")
        assert page.evaluate(MARKUP) == []
        page.goto(f"{app.url}/rulebook")
        page.get_by_role("textbox", name="The game's name").fill(NAMES[0])
        page.keyboard.press("Enter")
        expect(page.locator(".rulebook h1")).to_have_text(NAMES[0])
        assert page.evaluate(MARKUP) == []
        saved = download(page, "Rulebook (HTML)")
        page.set_content(saved.path().read_text(encoding="utf-8"))
        assert page.evaluate(MARKUP) == [] and NAMES[0] in page.locator("body").text_content()

        set_up(page, app.url, "Elimination", NAMES)
        reveal = play_round(page, dict.fromkeys(NAMES, "sames"))
        assert sorted(reveal.locator(".name").all_text_contents()) == sorted(NAMES) and page.evaluate(MARKUP) == []

        host, guest = phone(browser, app.url), phone(browser, app.url)
        host.get_by_label("Your name").fill(NAMES[1])
        host.get_by_role("button", name="Open a friend room").click()
        join(guest, NAMES[4], screen(host, "lobby").locator(".code").inner_text())
        expect(screen(guest, "intro").locator(".name")).to_have_text([NAMES[1], NAMES[4]])
