"""A file for each mode of the written rules."""
