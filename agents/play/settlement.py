"""The settlement pass: a model that sees everything proposes a turn, and may correct it a limited number of times."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Annotated, NamedTuple

from pydantic import Field

from lorelaw.agents.host.json_in_text import object_in
from lorelaw.agents.host.leak_filter import refuse_leaks
from lorelaw.agents.host.llm_client import Message, Model, as_json
from lorelaw.agents.host.session_client import SessionClient, within
from lorelaw.agents.play.frontend import Frontend
from lorelaw.agents.play.journal import Past
from lorelaw.agents.play.phrases import Phrases
from lorelaw.agents.play.settlement_prompt import Prompt, SettlementPrompt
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
_MOST_IDS = 100
"""A kind with more entities is plain text in the schema."""
_SHARE = 0.08
"""How much of a small context a refusal or the result of a look-up may take."""
_ECHOED = 3000
"""How much of a refused answer is quoted back to the model."""


class _Answer(validation.Model):
    turn: Object
    direction: str = ""
    others: dict[str, str | None] | None = None
    lookup: list[str] | None = None


class _Direction(validation.Model):
    direction: Annotated[str, Field(min_length=1)]


class Speech(NamedTuple):
    """What a player said, what they already know, and the other players who are to be told of the turn."""

    seat: str
    words: str
    known: str
    others: Sequence[str] = ()


class Settled(NamedTuple):
    """A turn that the rules would accept. The player has confirmed those of its events that need confirming."""

    turn: Turn
    summary: str
    direction: str
    others: dict[str, str]
    revision: int


class NoTurn(Exception):
    """The model has used up its attempts."""


class Settlement:
    """The conversation with the model about one input from a player. It stores nothing."""

    def __init__(
        self,
        client: SessionClient,
        model: Model,
        frontend: Frontend,
        speech: Speech,
        past: Sequence[Past],
        notes: Sequence[str],
    ) -> None:
        self._client, self._model, self._frontend, self._speech = client, model, frontend, speech
        self._revision, self._spare = client.revision(), client.spare_ids()
        turn: Data = {
            **({"notes": list(notes)} if notes else {}),
            "new_ids": self._spare,
            **({"others": list(speech.others)} if speech.others else {}),
            "player": {"as": speech.seat, "said": speech.words},
        }
        self._prompt = SettlementPrompt(
            client, model.window, [(it.turn, _parts(it)) for it in past], speech.words, turn
        )
        self._found: list[Message] = []
        self._last: list[Message] = []
        self._answered = ""
        self._attempts, self._lookups = ATTEMPTS, _MOST_LOOKUPS
        self._decided: dict[str, bool] = {}
        self._declined: set[str] = set()
        self._refusals: set[str] = set()
        self._barred: set[str] = set()
        """Events that the schema no longer allows. A small model would send them again until its attempts ran out."""

    def propose(self) -> Settled:
        """The next proposal that passes every check. Raises `NoTurn` or `ModelFailure`."""
        while self._attempts:
            self._answered = self._ask(self._last, self._schema)
            try:
                raw = object_in(self._answered, ("turn", "lookup"))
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
        sent = re.findall(r'"event": ?"(\w+)"', self._answered)
        self._prompt.want(as_json([sent, re.findall(r"`\w+`", str(problems))]))
        if (refusal := as_json([sent, problems])) in self._refusals:
            blamed = {int(index) for it in error.details for index in re.findall(r"events\[(\d+)\]", it.path)}
            self._barred.update(name for index, name in enumerate(sent) if index in blamed or not blamed)
        self._refusals.add(refusal)
        self._last = self._reply({"refused": error.code, "message": error.message, "problems": problems})

    def direct_again(self, outcome: Reply, problems: Sequence[str]) -> str:
        """Asks for a new direction after the turn is played, because dice were rolled or the first one was rejected."""
        told = {"accepted": outcome["turns"], "problems_with_direction": list(problems)}
        asked = self._reply({**told, "next": 'Answer {"direction": "…"} alone, to fit what happened.'})
        answer = self._ask(asked, lambda _: record({"direction": text(_LONGEST_DIRECTION)}, ["direction"]))
        try:
            return clip(
                validation.parse(_Direction, object_in(answer, ["direction"])).direction, 2 * _LONGEST_DIRECTION
            )
        except LorelawError:
            return ""  # The narrator has the receipt.

    def _ask(self, more: Sequence[Message], schema: Callable[[Prompt], Data]) -> str:
        say, window = Phrases(self._client.language), self._model.window
        for dropped in range(0, len(self._found) + 1, 2):  # If nothing else makes room, the oldest look-ups go.
            later = [*self._found[dropped:], *more]
            prompt = self._prompt.fitted(later)
            if sum(window.tokens(it["content"]) for it in (*prompt.messages, *later)) <= window.for_prompt():
                break
        asking = partial(self._model.complete, [*prompt.messages, *later], schema(prompt))
        return self._frontend.wait_for(say("The game master is thinking…"), asking)

    def _reply(self, said: Json) -> list[Message]:
        """The model's answer, and ours."""
        clipped = self._model.window.clipped
        return [
            Message(role="assistant", content=clipped(self._answered[:_ECHOED], _SHARE / 2)),
            Message(role="user", content=clipped(clip(as_json(said), 2 * _ECHOED), _SHARE)),
        ]

    def _look_up(self, asked: Json) -> None:
        self._lookups -= 1
        queries = validation.parse(Lookups, {"lookup": asked}).lookup
        self._prompt.want(" ".join(queries))
        self._found += self._reply({"lookups_left": self._lookups, "found": self._client.look_up(queries)})
        self._last = []

    def _schema(self, prompt: Prompt) -> Data:
        program, state = self._client.program, self._client.state()
        # An id that the context leaves out can be looked up, so the schema allows it too.
        ids = {kind: list(found) for kind in program.kinds if len(found := state.ids(kind)) <= _MOST_IDS}
        shapes = AnswerSchemas(program, ids, self._spare)
        # What the player has declined is not offered again. Otherwise a safe word always is.
        barred = self._declined | {it.name for it in prompt.events if it.name in self._barred and not it.unblockable}
        events = shapes.events([it for it in prompt.events if it.name not in barred], self._speech.seat)
        turn = shapes.fields(list(program.envelope.values()), {"events": events, "summary": text(_LONGEST_SUMMARY)})
        fields: Data = {"turn": turn, "direction": text(_LONGEST_DIRECTION)}
        if self._speech.others:
            fields["others"] = record(dict.fromkeys(self._speech.others, text(_LONGEST_DIRECTION)), [])
        if self._lookups:
            fields["lookup"] = {"type": "array", "items": text(100), "maxItems": 4}
        return record(fields, ["turn", "direction"])

    def _judged(self, answer: _Answer) -> Settled:
        client, seat, summary = self._client, self._speech.seat, answer.turn.get("summary")
        turn = read_turn(client.program, answer.turn, "turn", senders=("gm", "player"))
        offered = {event.name for event in client.prompts.events("settlement")}
        for index, proposal in enumerate(turn.proposals):
            path = join("turn.events", index)
            if proposal.event.name not in offered:
                raise _forbidden(path, "That event is not yours to send.", "Use only the events listed.")
            if proposal.actor not in (None, seat):
                raise _forbidden(path, "That player has not spoken.", f"Only {seat} chooses in this turn.")
            if self._needs_confirmation(proposal) and any(earlier.actor is None for earlier in turn.proposals[:index]):
                hint = "Put it before your own events. If it depends on them, leave it out, and stop for the player."
                raise _forbidden(path, "A player can agree only to what they have already seen.", hint)
        if turn.nature == "meta" and len(turn.proposals) > 1:
            raise _forbidden("turn.events", "A player is asked about one meta event at a time.", "Send it alone.")
        client.ask("preview", turns=[turn.to_json()])
        refuse_leaks(client, turn, "turn", {seat: self._speech.known}, self._speech.words)
        for index, proposal in enumerate(turn.proposals):
            if self._needs_confirmation(proposal) and not self._agreed(proposal):
                self._declined.add(proposal.event.name)
                hint = "Leave it out, with whatever depends on it."
                raise _forbidden(join("turn.events", index), "The player was asked, and said no.", hint)
        kept = clip(summary, 600) if isinstance(summary, str) else ""
        directions = answer.others or {}
        others = {other: clip(directions.get(other) or "", 2 * _LONGEST_DIRECTION) for other in self._speech.others}
        return Settled(turn, kept, clip(answer.direction, 2 * _LONGEST_DIRECTION), others, self._revision)

    def _needs_confirmation(self, proposal: Proposal) -> bool:
        """Whether the player must confirm an event. If a game marks no event as `confirmed`, all events need it."""
        event, events = proposal.event, self._client.program.rules.events
        return event.by == "player" and (event.confirmed or event.meta or not any(it.confirmed for it in events))

    def _agreed(self, proposal: Proposal) -> bool:
        seat, key = self._speech.seat, as_json(proposal.to_json())
        if key not in self._decided:
            sight = self._client.sight(seat)
            require_found(missing_entities(sight, proposal.event.params, proposal.args, "turn.events"))
            self._decided[key] = self._frontend.confirm(seat, proposal)
        return self._decided[key]


def _forbidden(path: str, message: str, hint: str) -> LorelawError:
    return LorelawError("FORBIDDEN", message, path=path, hint=hint)


def _parts(past: Past) -> dict[str, str]:
    exchange = past.exchange
    said, told = (
        (f"{exchange.seat}: {exchange.words}" * bool(exchange.words), exchange.narration) if exchange else ("", "")
    )
    return {"summary": past.summary, "said": said, "told": told or ""}
