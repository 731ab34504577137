import pytest

from tests.cli_runner import run_cli


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LORELAW_DEBUG", "1")


@pytest.fixture
def bridge(tmp_path):
    """The rule file of a game that `init` has just made."""
    assert run_cli("init", "bridge")[0] == 0
    return tmp_path / "bridge" / "game.law"


@pytest.fixture
def careless(bridge):
    """The same, where the toll is taken from those who cannot pay it."""
    bridge.write_text(bridge.read_text().replace("actor.coins >= TOLL", "actor.coins >= 1"))
    return bridge
