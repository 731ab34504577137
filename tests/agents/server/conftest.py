import pytest

from tests.agents.server.support import serving


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One server for every test that needs no settings of its own. Each test makes its own tables."""
    with serving(tmp_path_factory.mktemp("served")) as site:
        yield site
