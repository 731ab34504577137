"""Runs `lorelaw check` for an editor in a child process, so that a proof never delays typing and can be cancelled."""

import asyncio
import contextlib
import sys
from pathlib import Path

import msgspec

from lorelaw.compiler.prover.report import Verdict


class Place(msgspec.Struct, frozen=True):
    """Where a claim or a warning starts."""

    file: str
    line: int
    column: int


class Claim(msgspec.Struct, frozen=True):
    """A verdict, and its story in words."""

    id: str
    verdict: Verdict
    at: Place
    message: str = ""
    help: str = ""
    told: tuple[str, ...] = ()


class CheckWarning(msgspec.Struct, frozen=True):
    """A warning."""

    code: str
    message: str
    at: Place
    help: str = ""


class Verdicts(msgspec.Struct, frozen=True):
    """What `check` found."""

    claims: tuple[Claim, ...] = ()
    warnings: tuple[CheckWarning, ...] = ()


class Failure(msgspec.Struct, frozen=True):
    """Why there are no verdicts."""

    message: str
    details: tuple[dict[str, str | int], ...] = ()

    @property
    def text(self) -> str:
        """Each thing that is wrong, and its fix."""
        return "\n".join(f"{each['message']} {each['hint']}" for each in self.details) or self.message


class _Envelope(msgspec.Struct):
    data: Verdicts | None
    error: Failure | None


async def prove(entry: Path) -> Verdicts | Failure:
    """The verdicts on the saved game that starts at `entry`. Cancelling this ends the proof."""
    # -P keeps the editor's folder, which is untrusted, off the import path.
    command = (sys.executable, "-P", "-m", "lorelaw", "check", "--json", str(entry))
    process = await asyncio.create_subprocess_exec(
        *command, stdin=asyncio.subprocess.DEVNULL, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.DEVNULL
    )
    try:
        output, _ = await process.communicate()
    except asyncio.CancelledError:
        with contextlib.suppress(ProcessLookupError):  # it has just ended
            process.terminate()
        await process.wait()
        raise
    try:
        envelope = msgspec.json.decode(output, type=_Envelope)
    except msgspec.DecodeError:
        return Failure(f"`lorelaw check` ended with status {process.returncode}. Run it in a terminal to see why.")
    return envelope.data or envelope.error or Verdicts()
