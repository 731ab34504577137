import pytest


@pytest.fixture(scope="package")
def shared_home(tmp_path_factory):
    return tmp_path_factory.mktemp("cards")


@pytest.fixture(autouse=True)
def home(tmp_path, shared_home, monkeypatch):
    """One data directory for all these tests, so that `tale` is compiled once."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LORELAW_HOME", str(shared_home))
    monkeypatch.setenv("LORELAW_DEBUG", "1")
