import pytest

from tests.support.lab import Lab


@pytest.fixture
def lab(store):
    return Lab(store)
