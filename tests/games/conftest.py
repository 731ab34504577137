import pytest


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    """One data directory for each game's tests, so that the game is compiled once."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LORELAW_HOME", str(folder))
        patch.setenv("LORELAW_DEBUG", "1")
        yield folder


@pytest.fixture(scope="module", autouse=True)
def _quick_start(rules_are_loaded_once):
    """See the fixture that it asks for."""
