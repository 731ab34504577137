"""The standard streams of the command line, any of which may be closed, full, or a pipe that nobody reads."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

from lorelaw.cli import output
from lorelaw.contracts.errors import LorelawError

_BROKEN_PIPE = 141

_placeholders: list[TextIO] = []
"""Kept alive, since a text stream that is collected closes its buffer."""


class _Output(io.TextIOWrapper):
    """Standard output. A failed write raises `SystemExit`, which no library catches as its own error."""

    failure: OSError | None = None

    def write(self, text: str) -> int:
        with writing():
            return super().write(text)

    def flush(self) -> None:
        with writing():
            super().flush()


class _ServerOutput(io.TextIOWrapper):
    """Standard output of a server. A failed write ends the process at once.

    An exception would not end it: the thread that reads requests cannot be interrupted, and Python waits for it.
    """

    def write(self, text: str) -> int:
        try:
            super().write(text)
            super().flush()
        except OSError as problem:
            _Output.failure = problem
            os._exit(finish(0))
        return len(text)


class _Errors(io.TextIOWrapper):
    """Standard error. There is nowhere to report its failure, so the command goes on."""

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def prepare() -> None:
    """Makes all three streams exist, and both output streams UTF-8 whatever the locale."""
    # A closed stream gets a placeholder that is opened in the wrong direction. Using it still fails, and no later file
    # takes its descriptor.
    sys.stdin = sys.stdin or _placeholder(os.O_WRONLY, "r")
    sys.stdout = _as_utf8(_Output, sys.stdout or _placeholder(os.O_RDONLY, "w"))
    sys.stderr = _as_utf8(_Errors, sys.stderr or _placeholder(os.O_WRONLY, "w"))


def _placeholder(flags: int, mode: str) -> TextIO:
    descriptor = os.open(os.devnull, flags)
    os.set_inheritable(descriptor, True)
    _placeholders.append(io.TextIOWrapper(io.FileIO(descriptor, mode, closefd=False), "utf-8"))
    return _placeholders[-1]


def _as_utf8(wrapper: type[io.TextIOWrapper], stream: TextIO) -> TextIO:
    eager = bool(stream.line_buffering)
    return wrapper(stream.buffer, "utf-8", "backslashreplace", line_buffering=eager, write_through=True)


@contextmanager
def writing() -> Iterator[None]:
    """A block whose only `OSError` is a failure to write standard output."""
    try:
        yield
    except OSError as problem:
        output_failed(problem)


def output_failed(problem: OSError) -> NoReturn:
    """Ends the command because standard output cannot be written. `finish` reports it."""
    _Output.failure = _Output.failure or problem
    # Python flushes once more as it exits, and would meet the same failure again.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    raise SystemExit


def server_output() -> TextIO:
    """Standard output, for a server that has a thread blocked on standard input."""
    return _ServerOutput(io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w", closefd=False)), "utf-8", newline="\n")


def require_input() -> None:
    """Refuses to start a server whose standard input cannot be read."""
    try:
        os.read(sys.stdin.fileno(), 0)
    except OSError:
        hint = "This command is a server. Have its client start it, with a pipe as standard input."
        raise LorelawError("INVALID_INPUT", "Standard input is closed.", hint=hint) from None


def finish(status: int) -> int:
    """Flushes both output streams, and returns the status to exit with: `status`, unless output was lost."""
    with suppress(SystemExit):
        sys.stdout.flush()
    if isinstance(_Output.failure, BrokenPipeError):
        status = _BROKEN_PIPE
    elif _Output.failure:
        message = f"Cannot write the output: {_Output.failure.strerror}."
        hint = "Send standard output to a terminal, a pipe, or a file on a disk with free space."
        status = output.complain(LorelawError("STORAGE_FAILED", message, hint=hint))
    sys.stderr.flush()
    return status
