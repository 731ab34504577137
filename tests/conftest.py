import functools

import pytest

from lorelaw.agents.service.sessions import cache
from tests.needs import missing


@pytest.fixture(scope="session", autouse=True)
def never_the_real_data_directory(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LORELAW_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("ROLE", "ENDPOINT", "MODEL", "API_KEY", "WORKER", "DATABASE"):
            patch.delenv(f"LORELAW_{name}", raising=False)
        yield


@pytest.fixture(scope="module")
def rules_are_loaded_once():
    """A playthrough starts a service for each command. These share their compiled rules, as one service would."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "LoadedBundle", functools.cache(cache.LoadedBundle))
        yield


@pytest.fixture(scope="session")
def cluster():
    """A PostgreSQL server that this test run starts and stops."""
    from tests.postgres_cluster import find_programs, running_cluster  # Most tests need no psycopg.

    with running_cluster(find_programs() or missing("PostgreSQL")) as running:
        yield running


@pytest.fixture
def database_url(cluster):
    """An empty store in PostgreSQL. Emptying one takes a fraction of the time that making one does."""
    yield cluster.url()
    cluster.empty()
