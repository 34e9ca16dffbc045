"""Drivers of the engine: one keyboard, rooms, scripts and AI seats."""
