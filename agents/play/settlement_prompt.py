"""The request of the settlement pass, cut to fit the model's context.

With room, the instructions describe every event. Without, they stay the same from turn to turn, so that a server can
cache them, and the request describes only the events that this turn is most likely to need.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from lorelaw.agents.host.context_window import ContextWindow
from lorelaw.agents.host.history_summary import Turns, shorter_digests
from lorelaw.agents.host.llm_client import Message, as_json
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.prompts.relevant_events import ranked_events
from lorelaw.agents.service.replies.available_events import explained
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts import ir

_FEWEST_EVENTS = 14
"""The history is shortened to make room for this many."""
_SETTING_SHARE = 0.15
"""The most of a prompt that quotes the setting, when the whole request does not fit."""
_FOR_REPAIRS = 400
"""Tokens left free, so that a refusal seldom changes the rest of the request."""


class Prompt(NamedTuple):
    """The opening messages, and the events that they describe."""

    messages: list[Message]
    events: Sequence[ir.Event]


class SettlementPrompt:
    """`turn` ends the request: it holds the player's words."""

    def __init__(self, client: SessionClient, window: ContextWindow, past: Turns, said: str, turn: Data) -> None:
        self._client, self._window, self._said, self._turn = client, window, said, turn
        self._histories = shorter_digests(past)
        self._events = client.prompts.events("settlement")
        self._wanted: list[ir.Event] = []

    def want(self, text: str) -> None:
        """Has the events that `text` names described from now on."""
        words = set(re.findall(r"\w+", text))
        self._wanted[:0] = [event for event in self._events if event.name in words]

    def fitted(self, later: Sequence[Message]) -> Prompt:
        """The fullest prompt that leaves room for the `later` messages, or else the smallest."""
        tokens, prompts = self._window.tokens, self._client.prompts
        room = self._window.for_prompt() - max(_FOR_REPAIRS, sum(tokens(it["content"]) for it in later))
        system, material = prompts.text("settlement"), self._material(self._full, self._histories[0])
        if tokens(system) + tokens(material) <= room:
            return _prompt(system, material, self._events)
        setting = prompts.setting_bytes("settlement", lambda text: self._window.clipped(text, _SETTING_SHARE))
        system = prompts.text("settlement", events_in_request=True, setting_bytes=setting)
        safe_words = [event for event in self._events if event.unblockable]  # A player may ask for one in any words.
        ranked = list({event.name: event for event in (*safe_words, *self._wanted, *self._ranked)}.values())
        lines = {event.name: explained(self._client.program, event, with_actor=True) for event in ranked}
        costs = list(accumulate(tokens(as_json(line)) for line in lines.values()))
        for context, history in self._choices():
            left = room - tokens(system) - tokens(self._material(context, history, [], list(lines)))
            count = sum(cost <= left for cost in costs)
            if count >= min(_FEWEST_EVENTS, len(ranked)):
                break
        chosen = {event.name for event in ranked[: max(count, len(safe_words) + _FEWEST_EVENTS // 3)]}
        events = [event for event in self._events if event.name in chosen]
        others = [event.name for event in self._events if event.name in lines.keys() - chosen]
        return _prompt(system, self._material(context, history, [lines[it.name] for it in events], others), events)

    def _choices(self) -> Iterator[tuple[Reply, Data]]:
        yield self._full, self._histories[0]
        lean = self._context(lean=True)
        yield from ((lean, history) for history in self._histories)

    def _material(self, context: Reply, history: Data, events: Sequence[str] = (), others: Sequence[str] = ()) -> str:
        listed: Data = {"events": list(events), "other_events": " ".join(others)}
        return as_json({**{key: it for key, it in listed.items() if it}, "context": context, **history, **self._turn})

    def _context(self, *, lean: bool) -> Reply:
        # The history has the recent turns.
        return {key: value for key, value in self._client.projection(lean=lean).items() if key != "recent"}

    @cached_property
    def _full(self) -> Reply:
        return self._context(lean=False)

    @cached_property
    def _ranked(self) -> list[ir.Event]:
        client = self._client
        context, translations = client.ask("context", lean=True), client.translations.get(client.language)
        return ranked_events(client.prompts.table, self._events, context, self._said, translations)


def _prompt(system: str, material: str, events: Sequence[ir.Event]) -> Prompt:
    return Prompt([Message(role="system", content=system), Message(role="user", content=material)], events)
