import io
import zipfile

from playwright.sync_api import expect

from tests.support.chromium import download, pick, settle

PAPER = (
    "Game ID;Round;Player;Word;Seconds\n1;1;**x**;sun;3,5\n1;1;Zebulon;sea;2\n1;2;**x**;beach;1\n1;2;Zebulon;beach;4\n"
)


def upload(page, text):
    file = {"name": "paper.csv", "mimeType": "text/csv", "buffer": text.encode("utf-16")}
    page.locator("input[type=file]").set_input_files(file)


def choose(page, label, text):
    pick(page, label, text)
    settle(page)


def test_a_file_beyond_streamlits_default_limit_reaches_the_app(app, page, tmp_path):
    with (tmp_path / "long.csv").open("wb") as file:
        file.truncate(210_000_000)
    page.goto(f"{app.url}/data?view=Import")
    page.locator("input[type=file]").set_input_files(file.name)
    expect(page.get_by_text("The file is 210.0 MB, and the limit is 20 MB")).to_be_visible(timeout=60_000)


def test_import_tidy_export_back_up_and_undo(app, page):
    page.goto(f"{app.url}/data?view=Import")
    upload(page, PAPER + "1;4;Zebulon;late;1\n")
    expect(page.get_by_text("Nothing was imported from paper.csv. Row 6")).to_be_visible()
    upload(page, PAPER)
    expect(page.get_by_text("Preview: 1 new game")).to_be_visible()
    page.get_by_role("button", name="Save to the database").click()
    expect(page.get_by_text("Imported paper.csv: 1 new game.")).to_be_visible()
    page.get_by_role("tab", name="Backups").click()
    page.get_by_role("button", name="Back up now").click()
    expect(page.get_by_text("To go back to one")).to_be_visible()

    page.goto(f"{app.url}/data?view=Games")
    choose(page, "Game", "**x**, Zebulon")
    page.get_by_label("Reason").fill("Zebulon peeked")
    page.get_by_role("button", name="Exclude").click()
    expect(page.get_by_text("Reason: Zebulon peeked")).to_be_visible()
    page.get_by_role("tab", name="Players").click()
    choose(page, "Player", "Zebulon")
    page.get_by_role("button", name="Review and erase").click()
    page.get_by_text("I know that this cannot be undone").click()
    page.get_by_role("button", name="Erase", exact=True).click()
    expect(page.get_by_text("The name is erased.")).to_be_visible()

    page.goto(f"{app.url}/data")
    saved = download(page, "Zipped CSV")
    with zipfile.ZipFile(io.BytesIO(saved.path().read_bytes())) as zipped:
        games, submissions = (zipped.read(f"{name}.csv").decode() for name in ("games", "submissions"))
    assert " peeked" in games and "Zebulon" not in games + submissions
    assert ",**x**,sun,sun,accepted,,,false,3.5," in submissions

    page.get_by_role("tab", name="Import").click()
    upload(page, PAPER)
    expect(page.get_by_text("The file names Zebulon, and someone of that name was erased here.")).to_be_visible()
    page.get_by_text("Zebulon is the erased person").click()
    expect(page.get_by_text("Preview: 0 new games, 1 already here")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Undo this import").click()
    expect(page.get_by_text("Took back the import of paper.csv.")).to_be_visible()
    page.get_by_role("tab", name="Export").click()
    expect(page.get_by_text("There are no games to export yet.")).to_be_visible()
    settle(page)
