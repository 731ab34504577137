"""A turn with a model: settlement, commit, then narration. Each stage is journalled first, so it can be resumed."""

from functools import partial

from msgspec.structs import replace

from lorelaw.agents.backstage import director
from lorelaw.agents.backstage.processes import Worker
from lorelaw.agents.backstage.showrunner import audit
from lorelaw.agents.host.history_summary import EARLIER, LATELY
from lorelaw.agents.host.leak_filter import findings
from lorelaw.agents.host.llm_client import Model, ModelFailure
from lorelaw.agents.host.session_client import fresh_id
from lorelaw.agents.play.journal import Held, Journal
from lorelaw.agents.play.player_input import PlayerInput
from lorelaw.agents.play.render import narrate
from lorelaw.agents.play.settlement import NoTurn, Settlement
from lorelaw.agents.service.service import Reply
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.proposals import Proposal
from lorelaw.runtime.store.records import Exchange
from lorelaw.runtime.visibility.views import GM

_REMEMBERED = EARLIER + LATELY
_AUDIT_EVERY = 10
_FOR_EVER = 10**6


class LlmTurn:
    """`worker`, if there is one, is the director and the showrunner."""

    def __init__(self, player_input: PlayerInput, journal: Journal, model: Model, worker: Worker | None) -> None:
        self._player_input, self._client, self._journal = player_input, player_input.client, journal
        self._model, self._worker = model, worker
        self._notes: list[str] = []

    def unfinished(self) -> bool:
        held, (last,) = self._journal.held(), self._journal.past(self._player_input.seat, 1)
        untold = last.exchange is not None and last.exchange.narration is None
        return self._player_input.seat != GM and (untold or (held is not None and held.seat == self._player_input.seat))

    def hear(self, words: str) -> Proposal | None:
        """Plays what the seated player said. If they turn out to want a meta event, it is returned instead of sent."""
        self._journal.hold(Held(self._player_input.seat, words))
        return self.resume()

    def resume(self) -> Proposal | None:
        player_input, held = self._player_input, self._journal.held()
        try:
            if held and held.seat == player_input.seat and (meta := self._settle(held)):
                return meta
        except ModelFailure as failure:
            said = "The model failed: {reason}. Nothing has changed, and /retry tries again."
            player_input.screen.warn(player_input.say(said, reason=failure))
        except NoTurn:
            said = "The model found no turn that the rules accept. Nothing has changed: reword it, /retry or /menu."
            player_input.screen.warn(player_input.say(said))
        else:
            self._tell()
        return None

    def narrate_menu_turn(self, reply: Reply, words: str) -> None:
        """Narrates a turn that was chosen from a menu."""
        self._journal.release()
        self._journal.keep(reply["revision"], Exchange(self._player_input.seat, words))
        self._tell()

    def harvest_runs(self) -> None:
        """Waits for each running director and commits its events. The rules may refuse all turns until then."""
        player_input, client = self._player_input, self._client
        for run in director.unread_runs(client) if client.prompts.table.director else ():
            player_input.wait_for(
                player_input.say("The world is moving…"), partial(director.outcome_of, client, run, _FOR_EVER)
            )
            try:
                director.harvest(client, run)
            except LorelawError as error:
                self._worker_failed(error)
            else:
                player_input.screen.facts(self._journal.past(player_input.seat, 1)[-1].receipt)

    def _settle(self, held: Held) -> Proposal | None:
        if held.request and self._sent_again(held):
            return None
        self.harvest_runs()
        past = self._journal.past(GM, _REMEMBERED)
        settlement = Settlement(self._player_input, self._model, held.words, past, self._known(held.words), self._notes)
        while True:
            settled = settlement.propose()
            if settled.turn.nature == "meta":
                self._journal.release()
                return settled.turn.proposals[0]
            turn = {**settled.turn.to_json(), "summary": settled.summary}
            request = {"request_id": fresh_id(), "revision": settled.revision, "turns": [turn]}
            try:
                reply = self._commit(replace(held, request=request, direction=settled.direction))
            except LorelawError as error:
                settlement.refused(error)
            else:
                self._direct(settlement, reply, held.words, settled.direction)
                return None

    def _sent_again(self, held: Held) -> bool:
        """Resends a request that a crash interrupted. Returns whether it is now stored."""
        try:
            self._commit(held)
        except LorelawError as error:
            if error.exit_status > 2:
                raise
            return False
        return True

    def _commit(self, held: Held) -> Reply:
        self._journal.hold(held)
        reply = self._client.ask("commit", **held.request or {})
        # A direction that was written before the dice were rolled may describe the wrong outcome.
        self._journal.keep(reply["revision"], Exchange(held.seat, held.words, "" if _rolled(reply) else held.direction))
        self._journal.release()
        return reply

    def _direct(self, settlement: Settlement, reply: Reply, words: str, direction: str) -> None:
        found = findings(self._client, direction, self._player_input.seat, self._known(words))
        if found or _rolled(reply):
            try:
                direction = settlement.direct_again(reply, [f"{it['found']}: {it['hint']}" for it in found])
            except ModelFailure:
                direction = ""  # The turn stands, and the narrator has the receipt.
            self._journal.keep(reply["revision"], Exchange(self._player_input.seat, words, direction))

    def _tell(self) -> None:
        player_input, past = self._player_input, self._journal.past(self._player_input.seat, _REMEMBERED + 1)
        now = past[-1]
        if now.exchange is None or now.exchange.narration is not None:
            return
        self._start_director()
        known = self._known()
        direction = (
            "" if findings(self._client, now.exchange.direction, player_input.seat, known) else now.exchange.direction
        )
        try:
            told = narrate(player_input, self._model, past, direction, known)
            self._journal.keep(now.revision, replace(now.exchange, narration=told))
            player_input.screen.story(told)
        except ModelFailure as failure:
            said = "The turn stands, but has no narration: {reason}. /retry asks for it again."
            player_input.screen.warn(player_input.say(said, reason=failure))
        finally:
            player_input.screen.facts(now.receipt)
        if now.turn % _AUDIT_EVERY == 0:
            self._audit()

    def _known(self, words: str = "") -> str:
        """What the seated player has lately typed, or been told by the engine."""
        past = self._journal.past(self._player_input.seat, _REMEMBERED + 1)
        said = [it.exchange.words for it in past if it.exchange]
        return "\n".join([words, *said, *(line for it in past for line in it.receipt)])

    def _start_director(self) -> None:
        if self._worker and self._client.prompts.table.director and director.is_due(self._client):
            try:
                director.start(self._client, self._worker)
            except LorelawError as error:
                self._worker_failed(error)

    def _audit(self) -> None:
        player_input = self._player_input
        if self._worker:
            try:
                found = player_input.wait_for(
                    player_input.say("The story is being reviewed…"), partial(audit, self._client, self._worker)
                )
            except LorelawError as error:
                self._worker_failed(error)
            else:
                self._notes = [f"{name}: {it['note']}" for name, it in found["findings"].items() if not it["ok"]]

    def _worker_failed(self, error: LorelawError) -> None:
        if error.code != "WORKER_FAILED":
            raise error
        said = "A backstage worker failed ({reason}). Play goes on without it."
        self._player_input.screen.note(self._player_input.say(said, reason=error.extra["reason"]))


def _rolled(reply: Reply) -> bool:
    return any(turn.get("rolls") for turn in reply["turns"])
