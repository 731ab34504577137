import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """These tests need no session to begin with."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LORELAW_DEBUG", "1")
