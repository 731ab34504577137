"""z3 as child processes, which run on other cores than ours and can be killed when they are stuck."""

import math
import os
import subprocess
import sysconfig
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from lorelaw.contracts.errors import LorelawError

PATIENCE = 60.0
"""Seconds after which one question is given up. Resource limits end questions first; this is for when they fail."""

_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(2**28), "MALLOC_MMAP_THRESHOLD_": str(2**25)}
"""Stops glibc from returning z3's memory at each reset, only to ask for it again."""
_END = b"end-of-answer"
_OUT_OF_MEMORY = 101
"""The status with which z3 exits when it cannot allocate."""


class Stopped(Exception):
    """The solvers were shut down while a thread was still using them."""


@cache
def _command() -> list[str]:
    """The z3 program of the installed z3-solver package, never another that happens to be on the path."""
    name = "z3.exe" if os.name == "nt" else "z3"
    beside = Path(sysconfig.get_path("scripts"), name)
    if beside.is_file():
        return [str(beside), "-in"]
    from importlib import metadata  # slow to import, and seldom needed

    with suppress(metadata.PackageNotFoundError):
        package = metadata.distribution("z3-solver")
        recorded = [Path(str(file.locate())) for file in package.files or () if file.name == name]
        for path in [*recorded, Path(str(package.locate_file("bin")), name)]:
            if path.is_file():
                return [str(path), "-in"]
    raise LorelawError(
        "INTERNAL_ERROR", "The z3 program is missing.", hint="Run `pip install --force-reinstall z3-solver`."
    )


class Process:
    """One z3."""

    def __init__(self) -> None:
        self.deadline = math.inf
        pipe, env = subprocess.PIPE, {**_KEEP_MEMORY, **os.environ}
        self._child = subprocess.Popen(_command(), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=env)

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def ask(self, commands: str) -> str | None:
        """What z3 prints for `commands`, with `\\n` for line ends even on Windows, or None if it died or was killed."""
        assert self._child.stdin
        assert self._child.stdout
        self.deadline = time.monotonic() + PATIENCE
        try:
            self._child.stdin.write(b'%s\n(echo "%s")\n' % (commands.encode(), _END))
            self._child.stdin.flush()
            lines: list[bytes] = []
            for line in self._child.stdout:
                if line.startswith(_END):
                    return b"".join(lines).decode().replace("\r\n", "\n")
                lines.append(line)
        except OSError:
            self.kill()
        finally:
            self.deadline = math.inf
        if self._child.wait() == _OUT_OF_MEMORY:
            raise MemoryError
        return None

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):  # text may be left that can no longer be flushed
            self._child.__exit__(None, None, None)
        self._child.wait()


class Processes:
    """The z3 processes of one check, started on demand and used again."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[Process] = []
        self._busy: set[Process] = set()
        self._ended = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()
        self.gave_up = False
        """Whether a process died or had to be killed."""

    @property
    def stopped(self) -> bool:
        return self._ended.is_set()

    def _watch(self) -> None:
        while not self._ended.wait(PATIENCE / 30):
            with self._lock:
                for process in self._busy:
                    if time.monotonic() > process.deadline:
                        process.kill()

    @contextmanager
    def borrow(self) -> Iterator[Process]:
        with self._lock:
            if self.stopped:
                raise Stopped
            process = self._idle.pop() if self._idle else Process()
            self._busy.add(process)
        try:
            yield process
        finally:
            with self._lock:
                self._busy.remove(process)
                if process.alive and not self.stopped:
                    self._idle.append(process)
                else:
                    self.gave_up |= not self.stopped
                    process.close()

    def stop(self) -> None:
        """Ends every process. Threads that are waiting for one raise `Stopped`."""
        with self._lock:
            self._ended.set()
            for process in self._busy:
                process.kill()
            while self._idle:
                self._idle.pop().close()
