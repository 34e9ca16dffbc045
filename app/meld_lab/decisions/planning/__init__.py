"""The agenda: which games to play, with whom and in what order, and starting the next of them."""
