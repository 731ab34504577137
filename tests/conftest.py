import functools

import pytest

from lorelaw.agents.service.sessions import cache


@pytest.fixture(scope="session", autouse=True)
def never_the_real_data_directory(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LORELAW_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("ROLE", "ENDPOINT", "MODEL", "API_KEY", "WORKER"):
            patch.delenv(f"LORELAW_{name}", raising=False)
        yield


@pytest.fixture(scope="module")
def rules_are_loaded_once():
    """A playthrough starts a service for each command. These share their compiled rules, as one service would."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "LoadedBundle", functools.cache(cache.LoadedBundle))
        yield
