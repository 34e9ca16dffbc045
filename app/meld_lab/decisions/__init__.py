"""From evidence to verdicts: the Decision board and A/B comparisons."""
