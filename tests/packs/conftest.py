import pytest

from lorelaw import Service
from tests.packs.support import QuickTable


@pytest.fixture(scope="package")
def packs_home(tmp_path_factory):
    return tmp_path_factory.mktemp("packs")


@pytest.fixture(autouse=True)
def home(packs_home, monkeypatch):
    """One data directory for all these tests, so that a game is compiled, and an obligation proved, only once."""
    monkeypatch.setenv("LORELAW_HOME", str(packs_home))
    monkeypatch.setenv("LORELAW_DEBUG", "1")


@pytest.fixture(scope="package")
def service(packs_home):
    with Service(home=packs_home) as shared:
        yield shared


@pytest.fixture
def town(home, service):
    return QuickTable(service)


@pytest.fixture(scope="module", autouse=True)
def _quick_start(rules_are_loaded_once):
    """See the fixture that it asks for."""
