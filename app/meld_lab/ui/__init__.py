"""The server, and what the pages share."""
