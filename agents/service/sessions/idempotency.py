"""Idempotency keys: a retry gets the first reply again, and a different request with the same id is a conflict."""

from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import TYPE_CHECKING, NamedTuple, cast

import msgspec

from lorelaw.agents.service.replies.typed import Typed, as_json
from lorelaw.agents.service.sessions.cache import Data, RequestContext
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn, default_of, is_required
from lorelaw.runtime.state import Value
from lorelaw.runtime.store.records import Reply

if TYPE_CHECKING:
    from lorelaw.contracts.requests import Retried


class IdempotentRequest(NamedTuple):
    """A request with its idempotency key. `scope` is the session within which the id is unique, or empty."""

    caller: RequestContext
    scope: str
    request_id: str | None
    request: str

    @classmethod
    def of(cls, caller: RequestContext, request: "Retried", scope: str = "") -> "IdempotentRequest":
        body = request.model_dump(exclude={"request_id", "encoding_check"}, exclude_defaults=True)
        return cls(caller, scope, request.request_id, canonical([type(request).__name__, body]))

    def earlier(self, *, may_conflict: bool = True) -> Reply | None:
        """The stored reply, if this request has been answered before."""
        if self.request_id is None:
            return None
        key = (self.scope, str(self.caller.role), self.request_id)
        replies = self.caller.session_cache.current.watch(str(key), lambda store: store.replies(*key))
        same = [reply for reply in replies if reply.request == self.request]
        if replies and not same and may_conflict:
            did = replies[0].did
            message = f"The id `{printable(self.request_id)}` belongs to another request, which {did}."
            hint = "If that is what you meant, it is done: do not send it again. Otherwise use a new request_id."
            raise LorelawError("IDEMPOTENCY_CONFLICT", message, path="request_id", hint=hint, extra={"did": did})
        return same[-1] if same else None

    def remember(self, data: Typed, did: str, entries: int = 0) -> Typed:
        if self.request_id is not None:
            key, fields = (self.scope, str(self.caller.role), self.request_id), as_json(data)
            reply, session = Reply(self.request, did, fields, entries), str(fields.get("session", ""))
            self.caller.session_cache.current.defer(str(key), lambda store: store.add_reply(*key, reply, session))
        return data

    def once(self, act: Callable[[], tuple[Typed, str]]) -> Typed:
        """The first reply, or else what `act` gives with a phrase for what it did, in one transaction."""
        with self.caller.session_cache.transaction(write=True):
            reply = self.earlier()
            return cast(Typed, reply.data) if reply else self.remember(*act())

    def answered(self) -> Data | None:
        """The first reply, looked for before slow work such as proving."""
        with self.caller.session_cache.transaction(write=False):
            reply = self.earlier()
        return reply.data if reply else None


def as_meant(program: Program, turn: Turn) -> Json:
    """A turn without its defaults, so that a retry is recognised even after a migration has added a parameter."""

    def chosen(params: Iterable[ir.Param], args: Mapping[str, Value]) -> dict[str, Json]:
        return {
            param.name: args[param.name]
            for param in params
            if param.name in args and (is_required(param) or args[param.name] != default_of(program, param))
        }

    events = [[event.name, actor, chosen(event.params, args)] for event, args, actor in turn.proposals]
    return [events, chosen(program.envelope.values(), turn.envelope)]


def canonical(request: Json) -> str:
    return msgspec.json.encode(request, order="sorted").decode()


def next_request_id(caller: RequestContext, session: str, revision: int, taken: str | None = None) -> str:
    """An id that this role has not used."""
    options = (f"r{revision + 1}{f'-{attempt}' if attempt else ''}" for attempt in count())
    store, role = caller.session_cache.store, str(caller.role)
    return next(option for option in options if option != taken and not store.replies(session, role, option))
