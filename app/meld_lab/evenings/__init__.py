"""The morning after: each evening's summary, on a page and as one file."""
