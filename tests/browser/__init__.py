"""A package, so that its tests can share one Chromium and close it before any other test runs."""
