"""The settlement pass: a model that sees everything proposes a turn, and may correct it a limited number of times."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from lorelaw.agents.host.history_summary import digest
from lorelaw.agents.host.leak_filter import refuse_leaks
from lorelaw.agents.host.llm_client import Message, Model, as_json, object_in
from lorelaw.agents.host.session_client import within
from lorelaw.agents.play.journal import Past
from lorelaw.agents.play.player_input import PlayerInput
from lorelaw.agents.prompts.catalogue import AnswerSchemas, record, text
from lorelaw.agents.service.replies.receipts import clip
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts import validation
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.contracts.host_config import Lookups
from lorelaw.contracts.requests import Object
from lorelaw.runtime.arguments import missing_entities, require_found
from lorelaw.runtime.io.json_input import join
from lorelaw.runtime.proposals import Proposal, Turn, read_turn

ATTEMPTS = 4
_MOST_LOOKUPS = 2
_LONGEST_SUMMARY = 200
_LONGEST_DIRECTION = 600
_ECHOED = 3000
"""How much of a refused answer is quoted back to the model."""


class _Answer(validation.Model):
    turn: Object
    direction: str = ""
    lookup: list[str] | None = None


class _Direction(validation.Model):
    direction: Annotated[str, Field(min_length=1)]


class Settled(NamedTuple):
    """A turn that the rules would accept. The player has confirmed those of its events that need confirming."""

    turn: Turn
    summary: str
    direction: str
    revision: int


class NoTurn(Exception):
    """The model has used up its attempts."""


class Settlement:
    """The conversation with the model about one input from a player. It stores nothing."""

    def __init__(
        self,
        player_input: PlayerInput,
        model: Model,
        words: str,
        past: Sequence[Past],
        known: str,
        notes: Sequence[str],
    ) -> None:
        client = player_input.client
        self._player_input, self._model, self._words, self._known = player_input, model, words, known
        self._revision = client.revision()
        context, spare = client.projection(), client.spare_ids()
        material = {
            # The history summary has those.
            "context": {key: value for key, value in context.items() if key != "recent"},
            **digest([(it.turn, _parts(it)) for it in past]),
            **({"notes": list(notes)} if notes else {}),
            "new_ids": spare,
            "player": {"as": player_input.seat, "said": words},
        }
        self._opening = [
            Message(role="system", content=client.prompts.text("settlement")),
            Message(role="user", content=as_json(material)),
        ]
        self._last: list[Message] = []
        self._answered = ""
        # Ids that did not fit in the context can be looked up, so a schema must not rule them out.
        whole = "ids" not in context.get("left_out", {})
        ids = {kind: context.get("ids", {}).get(kind, []) for kind in client.program.kinds} if whole else {}
        self._shapes = AnswerSchemas(client.program, ids, spare)
        self._attempts, self._lookups = ATTEMPTS, _MOST_LOOKUPS
        self._decided: dict[str, bool] = {}

    def propose(self) -> Settled:
        """The next proposal that passes every check. Raises `NoTurn` or `ModelFailure`."""
        while self._attempts:
            self._answered = self._ask(self._last, self._schema())
            try:
                raw = object_in(self._answered)
                if isinstance(raw, Mapping) and raw.get("lookup") and self._lookups:
                    self._look_up(raw["lookup"])
                    continue
                settled = self._judged(validation.parse(_Answer, raw))
            except LorelawError as error:
                self.refused(error)
            else:
                return settled
        raise NoTurn

    def refused(self, error: LorelawError) -> None:
        """Tells the model why. Only the latest refusal is kept, so the prompt does not grow."""
        if error.exit_status > 2:
            raise error
        self._attempts = 0 if error.code == "STALE_REVISION" else self._attempts - 1
        problems = [[within(it.path, "turn"), it.message, it.hint] for it in error.details[:6]]
        self._last = self._reply({"refused": error.code, "message": error.message, "problems": problems})

    def direct_again(self, outcome: Reply, problems: Sequence[str]) -> str:
        """Asks for a new direction after the turn is played, because dice were rolled or the first one was rejected."""
        told = {"accepted": outcome["turns"], "problems_with_direction": list(problems)}
        asked = self._reply({**told, "next": 'Answer {"direction": "…"} alone, to fit what happened.'})
        answer = self._ask(asked, record({"direction": text(_LONGEST_DIRECTION)}, ["direction"]))
        try:
            return clip(validation.parse(_Direction, object_in(answer)).direction, 2 * _LONGEST_DIRECTION)
        except LorelawError:
            return ""  # The narrator has the receipt.

    def _ask(self, more: Sequence[Message], schema: Data) -> str:
        messages, player_input = [*self._opening, *more], self._player_input
        return player_input.wait_for(
            player_input.say("The game master is thinking…"), lambda: self._model.complete(messages, schema)
        )

    def _reply(self, said: Json) -> list[Message]:
        return [
            Message(role="assistant", content=self._answered[:_ECHOED]),
            Message(role="user", content=clip(as_json(said), 2 * _ECHOED)),
        ]

    def _look_up(self, asked: Json) -> None:
        self._lookups -= 1
        queries = validation.parse(Lookups, {"lookup": asked}).lookup
        self._opening += self._reply(
            {"found": self._player_input.client.look_up(queries), "lookups_left": self._lookups}
        )
        self._last = []

    def _schema(self) -> Data:
        client = self._player_input.client
        events = self._shapes.events(client.prompts.events("settlement"), self._player_input.seat)
        turn = self._shapes.fields(
            list(client.program.envelope.values()), {"events": events, "summary": text(_LONGEST_SUMMARY)}
        )
        lookup: Data = {"lookup": {"type": "array", "items": text(100), "maxItems": 4}} if self._lookups else {}
        return record({"turn": turn, "direction": text(_LONGEST_DIRECTION), **lookup}, ["turn", "direction"])

    def _judged(self, answer: _Answer) -> Settled:
        player_input, client, summary = self._player_input, self._player_input.client, answer.turn.get("summary")
        turn = read_turn(client.program, answer.turn, "turn", senders=("gm", "player"))
        offered = {event.name for event in client.prompts.events("settlement")}
        for index, proposal in enumerate(turn.proposals):
            path = join("turn.events", index)
            if proposal.event.name not in offered:
                raise _forbidden(path, "That event is not yours to send.", "Use only the events listed.")
            if proposal.actor not in (None, player_input.seat):
                raise _forbidden(path, "That player has not spoken.", f"Only {player_input.seat} chooses in this turn.")
            if self._needs_confirmation(proposal) and any(earlier.actor is None for earlier in turn.proposals[:index]):
                hint = "Put it before your own events. If it depends on them, leave it out, and stop for the player."
                raise _forbidden(path, "A player can agree only to what they have already seen.", hint)
        if turn.nature == "meta" and len(turn.proposals) > 1:
            raise _forbidden("turn.events", "A player is asked about one meta event at a time.", "Send it alone.")
        client.ask("preview", turns=[turn.to_json()])
        refuse_leaks(client, turn, "turn", {player_input.seat: self._known}, self._words)
        for index, proposal in enumerate(turn.proposals):
            if self._needs_confirmation(proposal) and not self._agreed(proposal):
                hint = "Leave it out, with whatever depends on it."
                raise _forbidden(join("turn.events", index), "The player was asked, and said no.", hint)
        kept = clip(summary, 600) if isinstance(summary, str) else ""
        return Settled(turn, kept, clip(answer.direction, 2 * _LONGEST_DIRECTION), self._revision)

    def _needs_confirmation(self, proposal: Proposal) -> bool:
        """Whether the player must confirm an event. If a game marks no event as `confirmed`, all events need it."""
        event, events = proposal.event, self._player_input.client.program.rules.events
        return event.by == "player" and (event.confirmed or event.meta or not any(it.confirmed for it in events))

    def _agreed(self, proposal: Proposal) -> bool:
        player_input, key = self._player_input, as_json(proposal.to_json())
        if key not in self._decided:
            sight = player_input.client.sight(player_input.seat)
            require_found(missing_entities(sight, proposal.event.params, proposal.args, "turn.events"))
            what = player_input.spelt_out(proposal.event, proposal.args)
            self._decided[key] = player_input.confirm(player_input.say("Is this your choice: {what}?", what=what))
        return self._decided[key]


def _forbidden(path: str, message: str, hint: str) -> LorelawError:
    return LorelawError("FORBIDDEN", message, path=path, hint=hint)


def _parts(past: Past) -> dict[str, str]:
    exchange = past.exchange
    said, told = (
        (f"{exchange.seat}: {exchange.words}" * bool(exchange.words), exchange.narration) if exchange else ("", "")
    )
    return {"summary": past.summary, "said": said, "told": told or ""}
