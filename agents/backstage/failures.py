"""Reports a worker's failure with a reason and paths only. The worker's own text is untrusted, and is never quoted."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from lorelaw.agents.backstage.processes import Outcome, Reason
from lorelaw.agents.host.json_in_text import object_in
from lorelaw.contracts.errors import Detail, Json, LorelawError

_WHAT: dict[Reason, tuple[str, str]] = {
    "not_started": ("could not be started", "Check that its command exists and can be run."),
    "timeout": ("did not answer in time", "Run it again, perhaps with a longer --timeout."),
    "crashed": ("ended with an error", "Check its command, or its endpoint, model and key."),
    "no_output": ("printed nothing", "A worker prints one JSON object on standard output."),
    "bad_output": ("gave an answer that does not fit the schema", "Run it again, perhaps with a better model."),
    "refused": ("proposed something that the rules refuse", "Run it again, or send the events yourself."),
    "lost": ("left no record on this machine", "Run it again."),
}


def failure(worker: str, reason: Reason, paths: Iterable[str] = (), **extra: Json) -> LorelawError:
    what, hint = _WHAT[reason]
    message = f"The {worker} {what}. That counts for nothing."
    details = [Detail(path, "This was not accepted." if path else message, hint) for path in dict.fromkeys(paths)]
    return LorelawError("WORKER_FAILED", message, details, hint=hint, extra={"reason": reason, **extra})


def answer_of(worker: str, outcome: Outcome) -> Json:
    """The JSON that a worker printed."""
    if outcome.failure:
        raise failure(worker, outcome.failure)
    with blamed(worker, ()):
        return object_in(outcome.output)


@contextmanager
def blamed(worker: str, names: Collection[str]) -> Iterator[None]:
    """Turns an error in a worker's answer into its failure. A step of a path that is not among `names` becomes `?`."""
    try:
        yield
    except LorelawError as error:
        if error.exit_status > 2 or error.code in ("STALE_REVISION", "WORKER_FAILED"):
            raise
        paths = [_known(detail.path, names) for detail in error.details]
        if error.exit_status == 2:
            raise failure(worker, "bad_output", paths) from None
        raise failure(worker, "refused", paths, refusal=error.code) from None


def _known(path: str, names: Collection[str]) -> str:
    steps: list[str] = []
    for step in path.split(".") if path else ():
        if re.sub(r"\[\d{1,3}\]$", "", step) not in names:
            return ".".join([*steps, "?"])
        steps.append(step)
    return ".".join(steps)
