"""The Data page, a file a tab."""
