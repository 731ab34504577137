"""One seat at one table, for the length of a request."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.server.publishing import Update
from lorelaw.agents.server.records import SeatRecord, TableRecord, role_of
from lorelaw.agents.server.renumber import Renumbering
from lorelaw.agents.server.table_client import TableClient
from lorelaw.agents.server.tables import Tables
from lorelaw.agents.service.replies.typed import Typed
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.cache import OpenSession
from lorelaw.agents.service.sessions.idempotency import IdempotentRequest, canonical, next_request_id
from lorelaw.contracts import http
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.runtime.values import GM

_T = TypeVar("_T")


class Arrival(NamedTuple):
    """How a request stands to its token's others. A safe word passes those that wait, which must not then undo it."""

    overtaken: Callable[[], bool] = lambda: False
    """Whether a safe word has arrived since."""
    overtakes: bool = False
    """Whether an earlier request was still unanswered."""


_ALONE = Arrival()


class Seat:
    """`name` is a player's id, `GM` or `PUBLIC`. `record` is the table as this request last read it."""

    def __init__(
        self, tables: Tables, record: TableRecord, name: str, opened: OpenSession, arrival: Arrival = _ALONE
    ) -> None:
        self.tables = tables
        self.arrival = arrival
        self.record = record
        self.name = name
        self.opened = opened
        """The session as the request began, with all its secrets."""
        self.role = role_of(name)
        self.service = tables.service.in_role(self.role)

    @property
    def held(self) -> SeatRecord:
        return self.record.seats[self.name]

    @property
    def revision(self) -> int:
        """The seat's own revision."""
        return self.held.revisions.own(self.record.revision)

    @cached_property
    def client(self) -> TableClient:
        """A client that sees everything."""
        return self.tables.client(self.record, self.opened.game)

    def call(self, command: str, fields: Mapping[str, Json] | None = None) -> Reply:
        """Runs one of the service's commands as a request from this seat would."""
        from lorelaw.agents.server.commands import run_command  # It imports this module.

        return run_command(self, command, fields or {})

    def info(self) -> http.TableInfo:
        return self.record.info(self.name)

    def seen_as(self, name: str) -> "Seat":
        """Another seat, for the game master to look through."""
        if self.role.point_of_view(name) not in self.record.seats:
            hint = f"The seats are: {', '.join(self.record.seats)}."
            raise LorelawError("NOT_FOUND", f"There is no seat `{printable(name)}`.", path="as", hint=hint)
        return Seat(self.tables, self.record, self.role.point_of_view(name), self.opened)

    def refresh(self, *, urgent: bool = False) -> None:
        """Publishes whatever the session has logged since `record` was read."""
        self.update(lambda update: None, urgent=urgent)

    def update(self, change: Callable[[Update], _T], *, urgent: bool = False) -> _T:
        self.record, result = self.tables.update(self.record.id, lambda it: (it.record, change(it)), urgent=urgent)
        return result

    def once(self, request: http.Once, act: Callable[[Update], Typed]) -> Typed:
        """Changes the table, unless this request has done so already."""
        kind, body = type(request).__name__.lower(), request.model_dump(exclude={"request_id", "encoding_check"})
        attempt = IdempotentRequest(
            self.service.caller, f"{kind} at {self.record.id}", request.request_id, canonical(body)
        )

        def change(update: Update) -> Typed:
            if earlier := attempt.earlier():
                first: Typed = earlier.data["reply"]
                return first
            reply = act(update)
            # A stored reply is erased with the session that it names.
            attempt.remember({"session": self.record.session, "reply": reply}, "was carried out")
            return reply

        return self.update(change)

    def renumbered(self, reply: Reply, words: Translator | None = None) -> Reply:
        """A reply of the service, in this seat's own numbers."""
        if self.name == GM:
            return reply
        if reply.get("revision", -1) > self.record.revision:
            self.refresh()
        own, given = (
            Renumbering(self.held, words or self.opened.words(), cache(self.next_request_id)),
            reply.get("next_request_id"),
        )
        if given and reply["revision"] == self.record.revision == self.revision:  # The service has looked for it.
            own = own._replace(next_id=lambda revision: given)
        return own.reply(reply)

    def next_request_id(self, revision: int) -> str:
        with self.tables.sessions.transaction(write=False):
            return next_request_id(self.service.caller, self.record.session, revision)
