"""Rebuilds data/word_table.npz from open sources. See docs/words.md."""
