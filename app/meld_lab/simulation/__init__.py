"""Simulated players, and games that they play through the real engine."""
