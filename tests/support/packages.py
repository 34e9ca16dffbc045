"""Streamlit reads every installed package's metadata in search of components, for each app and each AppTest."""

from unittest.mock import patch


def few_packages():
    """A patch that hides them all."""
    return patch("importlib.metadata.distributions", lambda **_: [])
