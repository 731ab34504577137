import shutil

import pytest

from lorelaw import Service, compile_game
from lorelaw.agents.host import llm_client
from tests.agents.support import MANOR, ScriptedServer


@pytest.fixture(scope="package")
def warm_home(tmp_path_factory):
    """A data directory with one session, s1, of the test game."""
    folder = tmp_path_factory.mktemp("warm")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LORELAW_HOME", str(folder))
        compile_game(MANOR)
        with Service() as service:
            service.new(game=str(MANOR), seed=1, unproved=True)
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, warm_home, monkeypatch):
    folder = shutil.copytree(warm_home, tmp_path / "home")
    monkeypatch.setenv("LORELAW_HOME", str(folder))
    monkeypatch.setenv("LORELAW_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr(llm_client, "_FIRST_WAIT_SECONDS", 0)
    return folder


@pytest.fixture
def server():
    with ScriptedServer() as running:
        yield running
