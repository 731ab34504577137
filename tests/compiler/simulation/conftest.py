import json

import pytest

from lorelaw.cli.main import run


@pytest.fixture
def lorelaw(tmp_path, monkeypatch, capsys):
    """Runs a command, and gives its status and what it printed: the envelope, with `--json`."""
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LORELAW_DEBUG", "1")

    def command(*words):
        status = run([str(word) for word in words])
        printed = capsys.readouterr()
        return status, json.loads(printed.out) if "--json" in words else printed.out + printed.err

    return command
