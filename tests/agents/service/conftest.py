import shutil

import pytest

from tests.agents.service.support import Table


@pytest.fixture(scope="package")
def warm_home(tmp_path_factory):
    """A data directory with the compiled test game in its cache, and one session."""
    folder = tmp_path_factory.mktemp("warm")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LORELAW_HOME", str(folder))
        Table.new()
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, warm_home, monkeypatch):
    folder = shutil.copytree(warm_home, tmp_path / "home", ignore=shutil.ignore_patterns("lorelaw.db"))
    monkeypatch.setenv("LORELAW_HOME", str(folder))
    monkeypatch.setenv("LORELAW_DEBUG", "1")
    return folder


@pytest.fixture
def table(home, warm_home):
    shutil.copy(warm_home / "lorelaw.db", home)
    return Table({"session": "s1", "revision": 0})
