"""Set up a game, or play the one that the laptop is showing."""

from meld_lab.ui.context import rooms
from meld_lab.ui.next_game import catch_up, next_game_panel
from meld_lab.ui.phones import ask_for_phones
from meld_lab.ui.play_screen import show_screens
from meld_lab.ui.set_up import set_up

catch_up(rooms())
if showing := rooms().desk.showing:
    if showing.kind == "room" and not rooms().addresses.urls():
        ask_for_phones("This room is open, but phones cannot reach it.")
    rooms().desk.refresh()
    show_screens()
else:
    next_game_panel(rooms())
    set_up(rooms())
