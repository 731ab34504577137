import shutil

import pytest

from lorelaw import compile_game
from tests.service.support import INN, Table


@pytest.fixture(scope="package")
def warm_home(tmp_path_factory):
    """A data directory whose cache holds the compiled test game."""
    folder = tmp_path_factory.mktemp("warm")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LORELAW_HOME", str(folder))
        compile_game(INN)
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, warm_home, monkeypatch):
    folder = shutil.copytree(warm_home, tmp_path / "home")
    monkeypatch.setenv("LORELAW_HOME", str(folder))
    monkeypatch.setenv("LORELAW_DEBUG", "1")
    monkeypatch.delenv("LORELAW_ROLE", raising=False)
    return folder


@pytest.fixture
def table():
    return Table.new()
