"""Rebuilds data/word_table.npz from open sources. See data/README.md."""
