import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LORELAW_DEBUG", "1")
    return tmp_path / "home"
