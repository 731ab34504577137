import pytest


@pytest.fixture(scope="session", autouse=True)
def never_the_real_data_directory(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LORELAW_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("ROLE", "ENDPOINT", "MODEL", "API_KEY", "WORKER"):
            patch.delenv(f"LORELAW_{name}", raising=False)
        yield
