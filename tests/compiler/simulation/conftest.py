import json

import pytest

from tests.cli_runner import run_cli


@pytest.fixture
def lorelaw(tmp_path, monkeypatch):
    """Runs a command, and gives its status and what it printed: the envelope, with `--json`."""
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LORELAW_DEBUG", "1")

    def command(*words):
        status, printed = run_cli(*words, with_stderr="--json" not in words)
        return status, json.loads(printed) if "--json" in words else printed

    return command
