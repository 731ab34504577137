"""A line on standard error that says what the prover is doing. It imports little, since every request may need it."""

import sys
import time
from contextlib import suppress

_WIDTH = 48
_QUIET_SECONDS = 3


class ProgressLine:
    """In a terminal, one line that is rewritten. In a pipe, if `in_pipe`, a line for each phase of a long proof."""

    def __init__(self, *, in_pipe: bool = False) -> None:
        self._in_pipe = in_pipe
        self._started: float | None = None
        self._shown = ""

    def __call__(self, doing: str, done: int, total: int) -> None:
        """Shows a phase, or with an empty `doing` wipes the line."""
        self._started = self._started or time.monotonic()
        if sys.stderr.isatty():
            text = f"{doing}{f' {done}/{total}' if total > 1 else ''}…" if doing else ""
            self._write(text, f"\r{text:{_WIDTH}}" + ("" if text else "\r"))
        elif self._in_pipe and doing and time.monotonic() - self._started > _QUIET_SECONDS:
            self._write(doing, f"lorelaw: {doing}...\n")

    def wipe(self) -> None:
        self("", 0, 0)

    def _write(self, shown: str, text: str) -> None:
        if shown != self._shown:
            self._shown = shown
            with suppress(OSError):  # A closed stream must not stop a proof.
                sys.stderr.write(text)
                sys.stderr.flush()
