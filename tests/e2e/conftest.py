import pytest

from pokerdice_cli.client import Service
from pokerdice_cli.local.stack import local_stack


@pytest.fixture(scope="session")
def stack():
    """With the sweeper off, so that it cannot hide a broken relay."""
    with local_stack(sweeper=False) as running:
        yield running


@pytest.fixture(scope="session")
def guests(stack):
    service = Service(stack.api_url)
    return lambda count: [service.sign_in(f"Guest {number + 1}") for number in range(count)]
