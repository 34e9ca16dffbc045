"""Streamlit reads every installed package's metadata in search of components, for each app and each AppTest."""

from importlib.metadata import distribution
from unittest.mock import patch


def few_packages():
    """A patch that shows only the one package whose entry point the lab needs."""
    return patch("importlib.metadata.distributions", lambda **_: [distribution("duckdb-sqlalchemy")])
