"""Import and export: games on their way in from files, and out to them."""
