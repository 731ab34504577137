"""The one exception that lorelaw raises on purpose, and the envelope in which commands answer."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Json = None | bool | int | float | str | Sequence["Json"] | Mapping[str, "Json"]

Document = dict[str, Any]
"""A JSON object that the runtime checks when it reads it: a world, a turn of a request, an entry of lore."""

CODES = {
    "NOT_FOUND": 1,
    "FORBIDDEN": 1,
    "REFUSED": 1,
    "STALE_REVISION": 1,
    "IDEMPOTENCY_CONFLICT": 1,
    "INVARIANT_VIOLATION": 1,
    "SECRET_IN_TEXT": 1,
    "SLOT_CONFLICT": 1,
    "NO_MATCH": 1,
    "UNPROVED": 1,
    "WORKER_FAILED": 1,
    "SCENARIO_FAILED": 1,
    "UNFORMATTED": 1,
    "INVALID_INPUT": 2,
    "INVALID_RULES": 2,
    "UNSUPPORTED_VERSION": 2,
    "LIMIT_EXCEEDED": 2,
    "STORAGE_BUSY": 3,
    "STORAGE_FAILED": 3,
    "INTERNAL_ERROR": 4,
}
"""lorelaw's own codes, and the status that each exits with. A game's `require` adds others, which exit with 1."""


class Detail(NamedTuple):
    """One thing that is wrong: where, what, and what would succeed."""

    path: str
    message: str
    hint: str = ""


class LorelawError(Exception):
    """A refusal or a failure with a stable code. `extra` holds further keys of the error, such as `claims`."""

    def __init__(
        self,
        code: str,
        message: str,
        details: Sequence[Detail] = (),
        *,
        path: str = "",
        hint: str = "",
        extra: Mapping[str, Json] | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = tuple(details) or ((Detail(path, message, hint),) if path or hint else ())
        self.extra = dict(extra or {})

    @property
    def exit_status(self) -> int:
        """The command's exit status: 1 for a refusal, 2 for bad input, 3 for storage and 4 for a bug in lorelaw."""
        return CODES.get(self.code, 1)

    def to_json(self) -> dict[str, Json]:
        """The `error` of an envelope."""
        details = [detail._asdict() for detail in self.details]
        return {"code": self.code, "message": self.message, "details": details, **self.extra}

    def render(self) -> str:
        """The error for a person to read."""
        lines = [f"error: {self.message}"]
        for detail in self.details:
            if detail.message != self.message:
                lines.append(f"  {detail.path}: {detail.message}" if detail.path else f"  {detail.message}")
            elif detail.path:
                lines.append(f"  --> {detail.path}")
            if detail.hint:
                lines.append(f"  help: {detail.hint}")
        return "\n".join(lines)


def internal_error(problem: Exception) -> LorelawError:
    """The error for a bug in lorelaw. It omits the exception's text, which could show a secret to a player."""
    message = f"lorelaw failed unexpectedly ({type(problem).__name__}). This is a bug in lorelaw."
    hint = "Run it again with LORELAW_DEBUG=1, and report what that prints."
    return LorelawError("INTERNAL_ERROR", message, hint=hint)


def envelope(data: Json = None, error: LorelawError | None = None) -> dict[str, Json]:
    """The object that a command prints."""
    return {"ok": error is None, "data": data, "error": error.to_json() if error else None}


def printable(text: str, limit: int = 120) -> str:
    """A user's text, shortened and escaped so that a message can quote it."""
    if len(text) > limit:
        text = text[:limit] + "…"
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
