import pytest
from serving import serving


@pytest.fixture(scope="session")
def server():
    """The base URL, with no final slash, of a real `adaboost serve`."""
    with serving() as running:
        yield running.url
