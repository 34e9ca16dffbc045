"""One game as it was played, and its pictures."""
