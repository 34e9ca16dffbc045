"""Recorded games, run through the engine again under other rules."""
