import shutil

import pytest


@pytest.fixture(scope="package")
def shared_home(tmp_path_factory):
    """One data directory, so that each game is compiled once."""
    return tmp_path_factory.mktemp("menus")


@pytest.fixture(autouse=True)
def home(shared_home, monkeypatch):
    monkeypatch.setenv("LORELAW_HOME", str(shared_home))
    monkeypatch.setenv("LORELAW_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "100")
    yield shared_home
    shutil.rmtree(shared_home / "prompts", ignore_errors=True)


@pytest.fixture(scope="module", autouse=True)
def _quick_start(rules_are_loaded_once):
    """See the fixture that it asks for."""
