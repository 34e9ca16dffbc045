"""Firefox, and WebKit in Safari's place: a game on one keyboard, a room, and a chart."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support.app import App
from tests.support.other_browsers import Window, alike, launched, missing

LAPTOP, PHONE = (1366, 800), (390, 800)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKit driver does so itself.
@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_masked_game_a_room_and_a_chart(name, database, tmp_path):
    if lacking := missing(name):
        pytest.skip(f"Not on PATH: {', '.join(lacking)}. .ci/run shows how to install them.")
    with App(database, "--lan") as app, launched(name, tmp_path) as driver:
        laptop = Window(driver, f"{app.url}/?key={app.key}", LAPTOP)
        play_on_one_keyboard(laptop)
        phones = play_in_a_room(laptop, app.port)
        laptop.driver.get(f"{app.url}/round_lengths")  # While the room dwells on its Reveal.
        laptop.find('[data-testid="stVegaLiteChart"] svg', "Matched by then")
        assert laptop.exceptions() == []
        for phone in phones:
            phone.screen("end", "Matched in 1 Round.")
    assert "Traceback" not in app.output.read_text(encoding="utf-8")


def play_on_one_keyboard(laptop):
    laptop.click("button", "Start")
    laptop.screen("intro")
    laptop.type(Keys.ENTER)
    for player in ("Player 1", "Player 2"):
        laptop.screen("hand_over", player)
        laptop.type(Keys.SPACE)
        laptop.screen("prompt", player)
        if player == "Player 1":
            check_the_mask(laptop)
        laptop.type("aardvarks", Keys.ENTER)
    laptop.screen("all_in")
    laptop.type(Keys.SPACE)
    laptop.screen("reveal", "The very same word")
    laptop.type(Keys.ENTER)
    laptop.screen("end", "Matched in 1 Round.")
    laptop.type("s")


def check_the_mask(laptop):
    """Two words of one length look the same, and differ only while the player peeks."""
    box, masked, peeked = laptop.find("#word"), [], []
    laptop.driver.execute_script("arguments[0].style.caretColor = 'transparent'", box)  # It blinks.
    for word in ("mammoth", "illicit"):
        laptop.type(word)
        laptop.until(lambda _, word=word: box.get_property("value") == word, word)
        masked.append(laptop.picture(box))
        ActionChains(laptop.driver).key_down(Keys.DOWN).perform()
        laptop.find(".peeking")
        peeked.append(laptop.picture(box))
        ActionChains(laptop.driver).key_up(Keys.DOWN).perform()
        laptop.type(Keys.BACKSPACE * len(word))
    assert alike(*masked), "Onlookers can tell the words apart."
    assert not alike(*peeked), "Peeking shows nothing, or the pictures miss the word."


def play_in_a_room(laptop, port):
    laptop.click("button", "Phones")
    laptop.click("button", "Open the room")
    code, phones = laptop.find(".code").text, []
    for name, host in (("Ana", "127.0.0.1"), ("Bo", "localhost")):  # Each host has cookies of its own.
        phones.append(phone := Window(laptop.driver, f"http://{host}:{port}/join?code={code}", PHONE, new=True))
        phone.click("#name")
        phone.type(name, Keys.ENTER)
        phone.screen("lobby", f"You are in room {code}")
    laptop.click("button", "Start with 2 players")
    for phone in phones:
        phone.screen("prompt")
        phone.type("zebras", Keys.ENTER)
    laptop.find("main[data-screen]", "zebras")
    return phones
