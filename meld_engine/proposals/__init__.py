"""A file for each variant that the designers have planned but not yet written rules for."""
