"""Runs workers. A worker is any command that reads one JSON object on standard input and prints its answer.

Run as a module, this supervises one director's run after the command that started the run has returned.
"""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from typing import IO, Literal

import msgspec

from lorelaw.agents.service.sessions.archive import put_shared_document
from lorelaw.contracts.limits import SETTING_BYTES
from lorelaw.runtime.io.data_dir import data_folder
from lorelaw.runtime.store.interface import DATABASE_VARIABLE
from lorelaw.runtime.store.opening import open_store

MAX_OUTPUT_BYTES = 2**18
JOB = "job"
OUTCOME = "outcome"

_WITHHELD = (DATABASE_VARIABLE, "LORELAW_HOST_TOKEN", "PGPASSWORD")
"""The variables that would let a worker reach the sessions."""

Reason = Literal["not_started", "timeout", "crashed", "no_output", "bad_output", "refused", "lost"]


class Worker(msgspec.Struct, frozen=True):
    """A command, and the seconds that it may take."""

    command: tuple[str, ...]
    timeout: float
    lean: bool = False
    """Whether it has room only for the lean context."""

    @property
    def setting_bytes(self) -> int:
        """How much of the world's setting its instructions quote."""
        return SETTING_BYTES // 4 if self.lean else SETTING_BYTES


class Job(msgspec.Struct, frozen=True):
    """A worker, its request, and when it was started."""

    worker: Worker
    request: str
    asked: float


class Outcome(msgspec.Struct, frozen=True):
    """What a worker printed, or why it failed."""

    output: str = ""
    failure: Reason | None = None


def run(worker: Worker, request: str) -> Outcome:
    """Runs a worker until it exits or times out. Its standard error is discarded, because it may quote a secret."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as nowhere,
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile() as printed,
    ):
        given.write(request.encode())
        given.seek(0)
        # A worker that runs `lorelaw` finds no session, and has a role that could not write to one.
        environment = {name: value for name, value in os.environ.items() if name not in _WITHHELD}
        environment |= {"LORELAW_HOME": nowhere, "LORELAW_ROLE": "narrator:nobody"}
        try:
            process = subprocess.Popen(
                worker.command,
                stdin=given,
                stdout=printed,
                stderr=subprocess.DEVNULL,
                env=environment,
                start_new_session=True,
            )
        except (OSError, ValueError):
            return Outcome(failure="not_started")
        try:
            failure = _watch(process, printed, time.monotonic() + worker.timeout)
        finally:
            _kill(process)
        printed.seek(0)
        return Outcome(failure=failure) if failure else _outcome(printed.read(MAX_OUTPUT_BYTES + 1))


def detach(store: Mapping[str, str], family: str, name: str) -> None:
    """Starts a family's stored run, and does not wait for it. `store` has the variables that name the store."""
    # A double fork: the first process only starts the second, so the caller has no child to wait for.
    command = [*python_module(__name__), "start", family, name]
    subprocess.run(command, stdin=subprocess.DEVNULL, env={**os.environ, **store}, check=True)


def supervise(family: str, name: str) -> None:
    """Runs the job of a family's stored run, and stores its outcome."""
    with contextlib.closing(open_store(data_folder())) as database:
        with database.read() as store:
            stored = store.document(family, f"{name}/{JOB}")
        database.close()  # The run may take minutes.
        if stored:  # The session may have been deleted since.
            job = msgspec.json.decode(stored, type=Job)
            outcome = msgspec.json.encode(run(job.worker, job.request))
            put_shared_document(database, family, f"{name}/{OUTCOME}", outcome)


def python_module(name: str) -> tuple[str, ...]:
    """`-P` keeps the working directory out of the import path."""
    return (sys.executable, "-P", "-m", name)


def _watch(process: subprocess.Popen[bytes], printed: IO[bytes], deadline: float) -> Reason | None:
    while process.poll() is None:
        if os.fstat(printed.fileno()).st_size > MAX_OUTPUT_BYTES:
            return "bad_output"
        if time.monotonic() > deadline:
            return "timeout"
        time.sleep(0.02)
    return "crashed" if process.returncode else None


def _kill(process: subprocess.Popen[bytes]) -> None:
    """Kills a worker and its child processes."""
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):  # They have all exited already.
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _outcome(printed: bytes) -> Outcome:
    try:
        text = printed.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        return Outcome(failure="bad_output")
    if len(printed) > MAX_OUTPUT_BYTES:
        return Outcome(failure="bad_output")
    return Outcome(text) if text else Outcome(failure="no_output")


def _main(stage: str, *arguments: str) -> None:
    if stage == "start":
        quiet = subprocess.DEVNULL
        command = [*python_module(__spec__.name), "watch", *arguments]
        subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
        os._exit(0)
    supervise(*arguments)


if __name__ == "__main__":
    _main(*sys.argv[1:])
