"""`director` starts a run and `harvest` commits its events. The game's own events record each run in the log."""

import re
import secrets
import shutil
import subprocess
import time
from collections.abc import Mapping
from contextlib import suppress

import msgspec

from lorelaw.agents.backstage import processes
from lorelaw.agents.backstage.failures import answer_of, blamed, failure
from lorelaw.agents.backstage.processes import JOB, OUTCOME, Job, Outcome, Worker
from lorelaw.agents.host.leak_filter import refuse_leaks
from lorelaw.agents.host.llm_client import as_json
from lorelaw.agents.host.session_client import SessionClient, fresh_id
from lorelaw.agents.prompts.catalogue import AnswerSchemas, record, text
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts.errors import Detail, LorelawError, printable
from lorelaw.contracts.host_config import Director, Moves
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.validation import parse
from lorelaw.runtime.io.json_input import invalid, join
from lorelaw.runtime.notices import Line, notices
from lorelaw.runtime.proposals import read_turn

_NAME = "director"
_FAILED = "failed"
_GRACE = 20
"""Seconds past a worker's timeout after which its supervising process is presumed dead."""


class _Failed(msgspec.Struct):
    reason: processes.Reason
    paths: list[str]
    extra: dict[str, str]


def is_due(client: SessionClient) -> bool:
    """Whether the game is waiting for its world to move."""
    return bool(_reminders(client, _declared(client).due))


def unread_runs(client: SessionClient) -> list[str]:
    return [str(run) for line in _reminders(client, _declared(client).unread) for run in line.binding.values()]


def start(client: SessionClient, worker: Worker) -> Reply:
    """Records a run as pending, and starts it.

    If an earlier run is still unread, returns that run, so a retry is safe.
    """
    declared = _declared(client)
    if waiting := unread_runs(client):
        return _pending(client, waiting[0])
    if shutil.which(worker.command[0]) is None:
        raise failure(_NAME, "not_started")
    run = f"run-{secrets.token_hex(6)}"
    _put_record(client, run, JOB, Job(worker, _request(client, worker), time.time()))
    client.commit({"events": [_about(client, declared.started, run)]})
    try:
        processes.detach(client.archive.environment(), client.archive.family, run)
    except (OSError, subprocess.CalledProcessError):
        raise _record_failure(client, run, failure(_NAME, "not_started")) from None
    return _pending(client, run)


def outcome_of(client: SessionClient, run: str, wait: float = 0) -> Outcome | None:
    """How a run ended, or `None` if it is still going after `wait` seconds. It does not touch the session."""
    until = time.monotonic() + wait
    try:
        job = msgspec.json.decode(_record(client, run, JOB) or b"", type=Job)
        while not (outcome := _record(client, run, OUTCOME)):
            if time.time() > job.asked + job.worker.timeout + _GRACE:
                return Outcome(failure="timeout")
            if time.monotonic() >= until:
                return None
            time.sleep(0.05)
        return msgspec.json.decode(outcome, type=Outcome)
    except msgspec.DecodeError:
        return Outcome(failure="lost")


def harvest(client: SessionClient, run: str, wait: float = 0) -> Reply:
    """Commits a run's events as one ordinary turn, or records the run's failure and raises it."""
    if run not in unread_runs(client):
        return _already_harvested(client, run)
    outcome = outcome_of(client, run, wait)
    if outcome is None:
        return _pending(client, run)
    try:
        return {"run": run, "status": "landed", **_commit_run(client, run, outcome)}
    except LorelawError as error:
        if error.code != "WORKER_FAILED":
            raise
        if run not in unread_runs(client):  # Another harvest came first.
            return _already_harvested(client, run)
        raise _record_failure(client, run, error) from None


def _commit_run(client: SessionClient, run: str, outcome: Outcome) -> Reply:
    declared, program = _declared(client), client.program
    names = {"events", "summary", "event", *(it.name for name in declared.events for it in program.events[name].params)}
    answer, revision = answer_of(_NAME, outcome), client.revision()
    with blamed(_NAME, names):
        moves = parse(Moves, answer)
        if others := [n for n, proposed in enumerate(moves.events) if proposed.get("event") not in declared.events]:
            raise invalid("The answer", [Detail(join(join("events", index), "event"), "") for index in others])
        read_turn(program, {**declared.turn, "events": moves.events}, senders=("gm",))
        turn: Data = {**declared.turn, "events": [_about(client, declared.read, run), *moves.events]}
        try:
            refuse_leaks(client, read_turn(program, turn), "", {})
            return client.ask("commit", request_id=fresh_id(), revision=revision, summary=moves.summary, **turn)
        except LorelawError as error:
            raise LorelawError(error.code, error.message, [*map(_own_path, error.details)], extra=error.extra) from None


def _own_path(detail: Detail) -> Detail:
    """Converts a path in the turn to a path in the director's answer. The turn starts with one extra event."""
    return detail._replace(
        path=re.sub(r"^events\[(\d+)\]", lambda at: f"events[{max(int(at[1]) - 1, 0)}]", detail.path)
    )


def _record_failure(client: SessionClient, run: str, error: LorelawError) -> LorelawError:
    failed = {"reason": error.extra["reason"], "paths": [it.path for it in error.details], "extra": error.extra}
    _put_record(client, run, _FAILED, failed)
    reply = client.commit({"events": [_about(client, _declared(client).failed, run)]})
    return LorelawError(error.code, error.message, error.details, extra={**error.extra, **_heading(reply, run)})


def _already_harvested(client: SessionClient, run: str) -> Reply:
    """The reply for a run that has already been harvested."""
    (param,) = client.program.events[_declared(client).read].params
    if not client.state().exists(str(kind_of(param.type)), run):
        hint = nearest(run, unread_runs(client), "pending runs")
        raise LorelawError("NOT_FOUND", f"This session has no run `{printable(run)}`.", path="run", hint=hint)
    heading, stored = _heading(client.ask("status"), run), _record(client, run, _FAILED)
    if stored is None:
        return {**heading, "status": "read"}
    failed = msgspec.json.decode(stored, type=_Failed)
    error = failure(_NAME, failed.reason, failed.paths)
    raise LorelawError(error.code, error.message, error.details, extra={**failed.extra, **heading})


def _request(client: SessionClient, worker: Worker) -> str:
    context, spare = client.projection(lean=worker.lean), client.spare_ids()
    events = AnswerSchemas(client.program, context.get("ids", {}), spare).events(client.prompts.events(_NAME))
    return as_json(
        {
            "instructions": client.prompts.text(_NAME, setting_bytes=worker.setting_bytes),
            "material": {"context": context, "new_ids": spare},
            "schema": record({"events": {**events, "minItems": 1}, "summary": text(300)}, ["events", "summary"]),
        }
    )


def _declared(client: SessionClient) -> Director:
    if client.prompts.table.director is None:
        hint = "Add `use std.backstage` to its rules, or a `director` to its prompts/table.yaml."
        raise LorelawError("INVALID_INPUT", f"The game {client.program.rules.name} has no director.", hint=hint)
    return client.prompts.table.director


def _reminders(client: SessionClient, name: str) -> list[Line]:
    return [line for line in notices(client.program, client.state(), "remind") if line.notice.name == name]


def _about(client: SessionClient, event: str, run: str) -> Data:
    return {"event": event, client.program.events[event].params[0].name: run}


def _record(client: SessionClient, run: str, part: str) -> bytes | None:
    """One part of a run's record. The whole family shares it, so a forked session finds it too."""
    stored = client.archive.document(f"{run}/{part}", shared=True)
    if stored is None and re.fullmatch("run-[0-9a-f]{12}", run):
        # A run that release 0.1.0 started writes a file, which it may have done after the store's upgrade.
        with suppress(OSError):
            return (client.home / "backstage" / run / f"{part}.json").read_bytes()
    return stored


def _put_record(client: SessionClient, run: str, part: str, content: object) -> None:
    client.archive.put_document(f"{run}/{part}", msgspec.json.encode(content), shared=True)


def _pending(client: SessionClient, run: str) -> Reply:
    return {**_heading(client.ask("status"), run), "status": "pending"}


def _heading(reply: Mapping[str, str | int], run: str) -> Data:
    return {"session": reply["session"], "revision": reply["revision"], "run": run}
