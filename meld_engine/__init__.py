"""The rules of Meld, and nothing else: no I/O, clock, randomness or storage.

`decide(state, command, supply)` gives events and `evolve(state, event)` gives state. Hot-seat play, rooms, scripts,
what-if and the simulator are all drivers of these two. The package is internal to the lab.
"""
