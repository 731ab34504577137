"""Standard streams that are closed, full or unread, and too little memory."""

import errno
import json
import os
import subprocess
import sys

import pytest

from lorelaw.cli import main
from lorelaw.contracts.resources import unexpected_error

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


def framed(*messages):
    bodies = (json.dumps({"jsonrpc": "2.0", **message}) for message in messages)
    return "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)


LSP_START = {"id": 1, "method": "initialize", "params": {"capabilities": {}}}
MCP_PING = '{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n'


def shell(line, given="", stdout=subprocess.PIPE):
    """The exit status and the standard error of `lorelaw LINE`."""
    command = ["sh", "-c", f'exec "$0" -m lorelaw {line}', sys.executable]
    done = subprocess.run(command, input=given, stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=120)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stderr


@pytest.mark.parametrize(
    ("line", "given"),
    [
        ("--help >&-", ""),
        ("commit >/dev/full", ""),
        ("fmt - >/dev/full", 'game g version "1"'),
        ("play masquerade --new >/dev/full", ""),
        ("lsp >&-", framed(LSP_START)),
        ("mcp >/dev/full", MCP_PING),
    ],
    ids=lambda value: value[:12],
)
def test_output_that_cannot_be_written_exits_3(line, given):
    status, said = shell(line, given)
    assert (status, said.count("error: Cannot write the output")) == (3, 1)


def test_the_mcp_server_ends_when_it_cannot_write_although_its_input_stays_open():
    command = [sys.executable, "-m", "lorelaw", "mcp"]
    with (
        open("/dev/full", "w") as full,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=full, stderr=subprocess.PIPE, text=True) as server,
    ):
        server.stdin.write(MCP_PING)
        server.stdin.flush()
        assert server.wait(30) == 3
        assert server.stderr.read().startswith("error: Cannot write the output")


def test_a_pipe_that_nobody_reads_exits_141_silently():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert shell("--help", stdout=pipe) == (141, "")


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("commit --input - <&-", 2),
        ("fmt - <&-", 2),
        ("lsp <&-", 2),
        ("play masquerade --new <&-", 0),
        ("fmt missing.law 2>&-", 2),
        ("fmt missing.law 2>/dev/full", 2),
        ("--help <&- >&- 2>&-", 3),
    ],
)
def test_other_streams(line, status):
    assert shell(line)[0] == status


@pytest.mark.parametrize(("ending", "status"), [([{"id": 2, "method": "shutdown"}], 0), ([], 1)])
def test_an_editor_ends_the_server(ending, status):
    assert shell("lsp", framed(LSP_START, *ending, {"method": "exit"})) == (status, "")


@pytest.mark.parametrize(
    "problem",
    [
        MemoryError(),
        OSError(errno.ENOMEM, "Cannot allocate memory"),
        RuntimeError("can't start new thread"),
        ImportError("core.so: failed to map segment from shared object"),
        ExceptionGroup("tasks", [MemoryError()]),
    ],
    ids=repr,
)
def test_too_little_memory_is_no_bug(problem, monkeypatch, capsys):
    def fail(words):
        raise problem

    monkeypatch.setattr(main, "_dispatch", fail)
    assert main.run(["check"]) == 2
    assert "not enough memory" in capsys.readouterr().err


def test_another_failure_is_still_a_bug():
    assert unexpected_error(RuntimeError("dictionary changed size")).code == "INTERNAL_ERROR"
