"""Serves the app: the launcher, the gate, the network and the addresses."""
