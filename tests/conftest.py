import copy
import functools
import gc

import pytest

from lorelaw.agents.service.sessions import cache
from lorelaw.compiler.cache import Cache
from lorelaw.contracts.bundle import encode
from lorelaw.runtime.io import yaml_input
from tests.needs import missing

gc.set_threshold(50_000)  # As the command line does. Tests run its commands in this process.


@pytest.fixture(scope="session", autouse=True)
def never_the_real_data_directory(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LORELAW_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("ROLE", "ENDPOINT", "MODEL", "API_KEY", "WORKER", "DATABASE"):
            patch.delenv(f"LORELAW_{name}", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def bundled_games_are_compiled_once():
    """A wheel ships them compiled. Here, the first compile of each stands in for that, in every data directory."""
    compiled, put = {}, Cache.put

    def put_and_keep(self, bundle, pieces):
        put(self, bundle, pieces)
        if self._game.bundled:
            compiled[self._inputs] = encode(bundle)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Cache, "put", put_and_keep)
        patch.setattr(Cache, "_read_precompiled", lambda self: self._game.bundled and compiled.get(self._inputs))
        yield


@pytest.fixture(scope="session", autouse=True)
def long_yaml_is_parsed_once():
    """The same translations, menus and worlds are read by hundreds of tests, and the parser is slow."""
    parsed, parse_yaml = {}, yaml_input.parse_yaml

    def parse_or_copy(text, name):
        if not 500 < len(text) < 100_000:  # The tests of the parser and of its limits use shorter and longer texts.
            return parse_yaml(text, name)
        if text not in parsed:
            parsed[text] = parse_yaml(text, name)
        return copy.deepcopy(parsed[text])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yaml_input, "parse_yaml", parse_or_copy)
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
