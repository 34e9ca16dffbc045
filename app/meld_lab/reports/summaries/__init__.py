"""Summaries to read afterwards, on a page and as one file."""
