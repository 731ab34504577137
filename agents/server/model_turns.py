"""A model as game master: the two passes of `play`, with each seat's stream in place of the terminal."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TypeVar

from lorelaw.agents.host.llm_client import Model
from lorelaw.agents.host.session_client import SessionClient, fresh_id
from lorelaw.agents.play.frontend import Frontend
from lorelaw.agents.play.journal import Held, Journal
from lorelaw.agents.play.llm_turn import LlmTurn
from lorelaw.agents.server import pausing
from lorelaw.agents.server.publishing import Update
from lorelaw.agents.server.records import Job, Question, TableRecord
from lorelaw.agents.server.responses import log, log_bug
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.server.tables import Tables
from lorelaw.contracts import http
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.proposals import Proposal

_T = TypeVar("_T")

_POLL_SECONDS = 0.1


class Stopping(Exception):
    """The process is shutting down or has lost its lease. The job stays, for whichever process comes next."""


class _Abandoned(Exception):
    """A safe word was said, or a question went unanswered."""


def play_job(tables: Tables, record: TableRecord, model: Model | None, must_stop: Callable[[], bool]) -> None:
    """Does the table's first job, or goes on with it if it was begun."""
    job, client = record.jobs[0], tables.client(record)
    frontend, journal, unfinished = _Streams(tables, record, must_stop), Journal(client), {job.seat}
    if job.words and not job.started:
        journal.hold(Held(job.seat, job.words))
        tables.update(record.id, partial(_mark_started, job))
    if model:
        turn = LlmTurn(client, model, frontend, everyone=True)
        try:
            if proposal := _play(turn, client, job):
                now, opened = tables.update(record.id, lambda update: (update.record, update.opened))
                _offer(Seat(tables, now, job.seat, opened), proposal)
        except _Abandoned:
            pass
        except Exception as problem:  # A job that failed and stayed would be sent to the model for ever.
            if isinstance(problem, Stopping) or (isinstance(problem, LorelawError) and problem.exit_status == 3):
                raise
            log_bug(problem)
        unfinished = {seat for seat in record.people if turn.unfinished(seat)}
    held = journal.held()

    def finish(update: Update) -> None:
        table = update.record
        table.jobs, table.question = [it for it in table.jobs if it.id != job.id], None
        table.seats[job.seat].unplayed = held.words if held and held.seat == job.seat else ""
        for name in (it for it in table.people if it == job.seat or it in frontend.addressed):
            table.seats[name].failed = name in unfinished
            if name in unfinished:
                update.emit(
                    name, "notice", {"text": update.words.phrase("The game master could not finish that turn.")}
                )

    tables.update(record.id, finish)


def answer(seat: Seat, request: http.Answer) -> http.TableInfo:
    def act(update: Update) -> http.TableInfo:
        question = update.record.question
        if question is None or (question.id, question.seat, question.agreed) != (request.question, seat.name, None):
            message = update.words.phrase("That question is no longer open.")
            raise LorelawError("REFUSED", message, hint="`table` says how things stand.")
        question.agreed = request.agree and not seat.arrival.overtaken()
        return update.record.info(seat.name)

    return seat.once(request, act)


def _play(turn: LlmTurn, client: SessionClient, job: Job) -> Proposal | None:
    if job.revision is None:
        return turn.resume(job.seat)
    own = [it for it in client.archive.exchanges([job.revision]).get(job.revision, ()) if it.seat == job.seat]
    if own and own[0].narration is not None:
        return turn.resume(job.seat)
    turn.narrate_menu_turn(job.seat, {"revision": job.revision}, own[0].words if own else "")
    return None


def _offer(seat: Seat, proposal: Proposal) -> None:
    """A meta event is the player's own to send. A pause does no harm if the model has misread them, so it is sent."""
    if proposal.event.name == pausing.PAUSE:
        pausing.pause(seat, http.Lenient())
    else:
        seat.update(lambda update: update.emit(seat.name, "offer", {"event": proposal.to_json()}))


def _mark_started(job: Job, update: Update) -> None:
    for stored in update.record.jobs:
        stored.started = stored.started or stored.id == job.id


class _Streams(Frontend):
    """`addressed` are the seats that the turn has concerned."""

    def __init__(self, tables: Tables, record: TableRecord, must_stop: Callable[[], bool]) -> None:
        self._tables, self._record, self._must_stop = tables, record, must_stop
        self._parts = count()
        self.addressed: set[str] = set()

    def confirm(self, seat: str, proposal: Proposal) -> bool:
        if proposal.event.meta:
            return True  # It is only offered.
        asked = Question(fresh_id(), seat, dict(proposal.to_json()))
        self._tables.update(self._record.id, lambda update: setattr(update.record, "question", asked))
        deadline = time.monotonic() + self._tables.settings.answer_seconds
        while time.monotonic() < deadline:
            question = self._unless_interrupted().question
            if question and question.id == asked.id and question.agreed is not None:
                return question.agreed
            time.sleep(_POLL_SECONDS)
        raise _Abandoned

    def wait_for(self, activity: str, work: Callable[[], _T]) -> _T:
        result = Future[_T]()

        def run() -> None:
            try:
                result.set_result(work())
            except BaseException as problem:
                result.set_exception(problem)

        threading.Thread(target=run, name="model", daemon=True).start()
        while True:
            done, _ = wait([result], _POLL_SECONDS * 2)
            self._unless_interrupted()
            if done:
                return result.result()

    def story(self, seat: str, piece: str) -> None:
        self._unless_interrupted()
        self._narrate(seat, {"text": piece, "part": next(self._parts)})

    def story_ends(self, seat: str, kept: bool) -> None:
        self._parts = count()
        with suppress(LorelawError):
            if kept:
                self._tables.current(self._record.id)  # This sends the stored narration whole.
            else:
                self._narrate(seat, {"text": ""})

    def facts(self, seat: str, lines: object) -> None:
        self.addressed.add(seat)  # The turn's `change` event has had the lines.

    def warn(self, seat: str, text: str) -> None:
        log.warning("%s", text)  # It concerns the host's model server, and so is not for a player.

    def _narrate(self, seat: str, data: dict[str, object]) -> None:
        def tell(update: Update) -> None:
            if seat in update.record.seats:
                update.emit(seat, "narration", {"to": seat, **data, "turn": update.turn(seat)})

        self._tables.update(self._record.id, tell)

    def _unless_interrupted(self) -> TableRecord:
        if self._must_stop():
            raise Stopping
        record = self._tables.current(self._record.id)
        if record.safe_words != self._record.safe_words:
            raise _Abandoned
        return record
