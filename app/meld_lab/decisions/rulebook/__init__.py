"""What the lab hands over: the rules as decided, for players and for programmers."""
