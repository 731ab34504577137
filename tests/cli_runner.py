"""The command line, run in the test's own process."""

import contextlib
import io
import json
from unittest import mock

from lorelaw.cli.main import run


def run_cli(*words, stdin=b"", with_stderr=False):
    """The exit status of a command, and what it printed. Standard error is interleaved if asked for."""
    printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="", write_through=True)
    with (
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8")),
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed) if with_stderr else contextlib.nullcontext(),
    ):
        status = run([str(word) for word in words])
    return status, printed.buffer.getvalue().decode()


def run_json(*words):
    """The exit status of a command that is given `--json`, and its envelope."""
    status, printed = run_cli(*words, "--json")
    return status, json.loads(printed)
