"""A turn with a model: settlement, commit, then narration. Each stage is journalled first, so it can be resumed."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from lorelaw.agents.backstage import director
from lorelaw.agents.backstage.processes import Worker
from lorelaw.agents.backstage.showrunner import audit
from lorelaw.agents.host.history_summary import EARLIER, LATELY
from lorelaw.agents.host.leak_filter import findings
from lorelaw.agents.host.llm_client import Model, ModelFailure
from lorelaw.agents.host.llm_failures import ContextExceeded
from lorelaw.agents.host.session_client import SessionClient, fresh_id
from lorelaw.agents.play.frontend import Frontend
from lorelaw.agents.play.journal import Held, Journal, Past
from lorelaw.agents.play.phrases import Phrases
from lorelaw.agents.play.render import Narration
from lorelaw.agents.play.settlement import NoTurn, Settlement, Speech
from lorelaw.agents.service.service import Reply
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.limits import MAX_STORY_TEXT
from lorelaw.runtime.proposals import Proposal
from lorelaw.runtime.store.records import Exchange
from lorelaw.runtime.visibility.views import GM

_T = TypeVar("_T")

_REMEMBERED = EARLIER + LATELY
_AUDIT_EVERY = 10
_FOR_EVER = 10**6
_SHRINKS = 2


class LlmTurn:
    """The two passes for one session. Its methods block, and only one may run at a time.

    `worker`, if there is one, is the director and the showrunner. With `everyone`, a turn is narrated to each player
    who saw something of it, and otherwise only to the one who took it.
    """

    def __init__(
        self,
        client: SessionClient,
        model: Model,
        frontend: Frontend,
        worker: Worker | None = None,
        *,
        everyone: bool = False,
    ) -> None:
        self._client, self._model, self._frontend, self._worker = client, model, frontend, worker
        self._everyone = everyone
        self._journal, self._say = Journal(client), Phrases(client.language)
        self._notes: list[str] = []

    def unfinished(self, seat: str) -> bool:
        """Whether `resume` has anything to do for this player."""
        held, (last,) = self._journal.held(), self._journal.past(seat, 1)
        return seat != GM and (_untold(last) or (held is not None and held.seat == seat))

    def hear(self, seat: str, words: str) -> Proposal | None:
        """Plays what a player said. If they turn out to want a meta event, it is returned instead of sent."""
        self._journal.hold(Held(seat, words[:MAX_STORY_TEXT]))
        return self.resume(seat)

    def resume(self, seat: str) -> Proposal | None:
        """Goes on from where a failure or a crash left this player's turn. It never plays the turn twice."""
        held = self._journal.held()
        try:
            outcome = self._settle(held) if held and held.seat == seat else None
        except ModelFailure as failure:
            said = "The model failed: {reason}. Nothing has changed, and /retry tries again."
            self._frontend.warn(seat, self._say(said, reason=failure.worded(self._say)))
        except NoTurn:
            said = "The model found no turn that the rules accept. Nothing has changed: reword it, /retry or /menu."
            self._frontend.warn(seat, self._say(said))
        else:
            if isinstance(outcome, Proposal):
                return outcome
            self._tell_all(seat, outcome)
        return None

    def narrate_menu_turn(self, seat: str, reply: Reply, words: str) -> None:
        """Narrates a turn that was chosen from a menu. `reply` is that of its commit."""
        if (held := self._journal.held()) and (held.seat == seat or not self._everyone):
            self._journal.release()
        self._keep(reply, Held(seat, words))
        self._tell_all(seat, reply["revision"])

    def harvest_runs(self, seat: str) -> None:
        """Waits for each running director and commits its events. The rules may refuse all turns until then."""
        client = self._client
        for run in director.unread_runs(client) if client.prompts.table.director else ():
            waiting = partial(director.outcome_of, client, run, _FOR_EVER)
            self._frontend.wait_for(self._say("The world is moving…"), waiting)
            try:
                director.harvest(client, run)
            except LorelawError as error:
                self._worker_failed(seat, error)
            else:
                self._frontend.facts(seat, self._journal.past(seat, 1)[-1].receipt)

    def _settle(self, held: Held) -> Proposal | int:
        """The meta event that the player wants, or the revision that their turn made."""
        if held.request and (reply := self._sent_again(held)):
            return int(reply["revision"])
        self.harvest_runs(held.seat)
        speech = Speech(held.seat, held.words, self._known(held.seat, held.words), self._others(held.seat))
        past = self._journal.past(GM, _REMEMBERED)
        settlement = Settlement(self._client, self._model, self._frontend, speech, past, self._notes)
        while True:
            settled = self._within_context(held.seat, settlement.propose)
            if settled.turn.nature == "meta":
                self._journal.release()
                return settled.turn.proposals[0]
            said = {} if "said" in self._client.program.envelope else {"said": {held.seat: held.words}}
            turn = {**settled.turn.to_json(), "summary": settled.summary, **said}
            request = {"request_id": fresh_id(), "revision": settled.revision, "turns": [turn]}
            try:
                reply = self._commit(replace(held, request=request, direction=settled.direction, others=settled.others))
            except LorelawError as error:
                settlement.refused(error)
            else:
                self._direct(settlement, reply, speech, settled.direction)
                return int(reply["revision"])

    def _within_context(self, seat: str, ask: Callable[[], _T]) -> _T:
        """Asks again with less, if the request turns out not to fit."""
        for _ in range(_SHRINKS):
            try:
                return ask()
            except ContextExceeded as failure:
                size = f"{self._model.window.shrink(failure):,}"
                said = "The request was too long for the model's context, so it is cut to {number} tokens."
                self._frontend.note(seat, self._say(said, number=size))
        try:
            return ask()
        except ContextExceeded:
            self._model.window.reset()
            raise

    def _sent_again(self, held: Held) -> Reply | None:
        """Resends a request that a crash interrupted. Returns its reply, if it is now stored."""
        try:
            return self._commit(held)
        except LorelawError as error:
            if error.exit_status > 2:
                raise
            return None

    def _commit(self, held: Held) -> Reply:
        self._journal.hold(held)
        reply = self._client.ask("commit", **held.request or {})
        # A direction that was written before the dice were rolled may describe the wrong outcome.
        self._keep(reply, Held(held.seat, held.words) if _rolled(reply) else held)
        self._journal.release()
        return reply

    def _keep(self, reply: Reply, held: Held) -> None:
        """Stores an exchange for each player who is to be told of a turn."""
        revision = reply["revision"]
        self._journal.keep(revision, Exchange(held.seat, held.words, held.direction))
        for other in self._others(held.seat):
            past, direction = self._until(other, revision), held.others.get(other, "")
            if past and past[-1].exchange is None and (direction or past[-1].receipt):
                self._journal.keep(revision, Exchange(other, direction=direction))

    def _direct(self, settlement: Settlement, reply: Reply, speech: Speech, direction: str) -> None:
        found = findings(self._client, direction, speech.seat, self._known(speech.seat, speech.words))
        if found or _rolled(reply):
            try:
                direction = settlement.direct_again(reply, [f"{it['found']}: {it['hint']}" for it in found])
            except ModelFailure:
                direction = ""  # The turn stands, and the narrator has the receipt.
            self._journal.keep(reply["revision"], Exchange(speech.seat, speech.words, direction))

    def _tell_all(self, seat: str, revision: int | None) -> None:
        """Narrates the turn that made `revision`, or else the last turn, to all who still wait for it."""
        pasts = {reader: self._until(reader, revision) for reader in (seat, *self._others(seat))}
        waiting = {reader: past for reader, past in pasts.items() if past and _untold(past[-1])}
        if waiting:
            self._start_director(seat)
        for reader, past in waiting.items():
            self._tell(reader, past)
        if seat in waiting and waiting[seat][-1].turn % _AUDIT_EVERY == 0:
            self._audit(seat)

    def _tell(self, seat: str, past: list[Past]) -> None:
        now, known, kept, warning = past[-1], self._known(seat), False, ""
        assert now.exchange
        direction = "" if findings(self._client, now.exchange.direction, seat, known) else now.exchange.direction
        narration = Narration(self._client, self._model, self._frontend, seat, known)
        try:
            told = self._within_context(seat, partial(narration.tell, past, direction))
            self._journal.keep(now.revision, replace(now.exchange, narration=told))
            kept = True
        except ModelFailure as failure:
            said = "The turn stands, but has no narration: {reason}. /retry asks for it again."
            if narration.shown:
                said = "The turn stands, but its narration is incomplete: {reason}. /retry asks for it again."
            warning = self._say(said, reason=failure.worded(self._say))
        finally:
            if narration.shown:
                self._frontend.story_ends(seat, kept)
            if warning:
                self._frontend.warn(seat, warning)
            self._frontend.facts(seat, now.receipt)

    def _until(self, seat: str, revision: int | None) -> list[Past]:
        """A player's latest turns up to the one that made `revision`. It is empty if that turn has been undone."""
        past = [it for it in self._journal.past(seat, _REMEMBERED + 1) if revision is None or it.revision <= revision]
        return past if past and revision in (None, past[-1].revision) else []

    def _others(self, seat: str) -> list[str]:
        return [other for other in self._client.players() if other != seat] if self._everyone else []

    def _known(self, seat: str, words: str = "") -> str:
        """What a player has lately typed, or been told by the engine."""
        past = self._journal.past(seat, _REMEMBERED + 1)
        said = [it.exchange.words for it in past if it.exchange]
        return "\n".join([words, *said, *(line for it in past for line in it.receipt)])

    def _start_director(self, seat: str) -> None:
        if self._worker and self._client.prompts.table.director and director.is_due(self._client):
            try:
                director.start(self._client, self._worker)
            except LorelawError as error:
                self._worker_failed(seat, error)

    def _audit(self, seat: str) -> None:
        if self._worker:
            try:
                auditing = partial(audit, self._client, self._worker)
                found = self._frontend.wait_for(self._say("The story is being reviewed…"), auditing)
            except LorelawError as error:
                self._worker_failed(seat, error)
            else:
                self._notes = [f"{name}: {it['note']}" for name, it in found["findings"].items() if not it["ok"]]

    def _worker_failed(self, seat: str, error: LorelawError) -> None:
        if error.code != "WORKER_FAILED":
            raise error
        said = "A backstage worker failed ({reason}). Play goes on without it."
        self._frontend.note(seat, self._say(said, reason=error.extra["reason"]))


def _untold(past: Past) -> bool:
    return past.exchange is not None and past.exchange.narration is None


def _rolled(reply: Reply) -> bool:
    return any(turn.get("rolls") for turn in reply["turns"])
