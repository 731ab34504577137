"""A client of one session, for a program that hosts it."""

import re
import secrets
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.prompts.assembly import Prompts
from lorelaw.agents.service import Service
from lorelaw.agents.service.service import Reply
from lorelaw.contracts.errors import Json
from lorelaw.runtime.state import State
from lorelaw.runtime.visibility.views import GM, Sight, players
from lorelaw.runtime.worlds import read_world

# The parts of a context that tell a caller of `commit` what to send. A model is told that in its instructions.
_FOR_CALLERS = {
    "session",
    "revision",
    "next_request_id",
    "template",
    "events",
    "event_names",
    "beside_events",
    "language",
    "unsaved",
    "skip",
}


class SessionClient:
    """A session with its rules, its prompts and its language. `service` sees everything.

    Sessions of one game and one language can share their `prompts`, which hold the compiled rules.
    """

    def __init__(self, service: Service, home: Path, session: str, prompts: Prompts | None = None) -> None:
        bundle = service.bundle(session)
        self.service = service
        self.home = home
        self.session = session
        self.archive = service.archive(session)
        self.language: str = service.context(session=session)["language"]
        self.prompts = (prompts or Prompts(bundle, home, self.language)).with_setting(service.setting(session))
        self.program = self.prompts.program
        self.translations = bundle.translations
        self.words = Translator(self.program, self.language, bundle.translations.get(self.language, {}))
        self._known: tuple[int, State] | None = None

    def ask(self, command: str, seat: str = GM, /, **fields: Json) -> Reply:
        """Runs a command on this session.

        For a player's seat it runs in their role, so the reply holds only their view.
        """
        service = self.service if seat == GM else self.service.acting_as(f"player:{seat}")
        return service.call(command, {"session": self.session, **fields})

    def revision(self) -> int:
        revision: int = self.ask("status")["revision"]
        return revision

    def commit(self, turn: Mapping[str, Json], seat: str = GM) -> Reply:
        """Plays a turn at the present revision."""
        return self.ask("commit", seat, request_id=fresh_id(), revision=self.revision(), **turn)

    def state(self) -> State:
        """The whole current state."""
        if self._known is None or self._known[0] != self.revision():
            reply = self.ask("view")
            self._known = (reply["revision"], read_world(self.program, reply["view"]))
        return self._known[1]

    def sight(self, seat: str) -> Sight:
        return Sight(self.program, self.state(), seat)

    def players(self) -> list[str]:
        return players(self.program, self.state())

    def projection(self, who: str = GM, *, lean: bool = False) -> Reply:
        """What a model is shown of the world, within the budget of the full context or of the lean one."""
        service = self.service if who == GM else self.service.acting_as(f"narrator:{who}")
        context = service.context(session=self.session, **({"lean": True} if lean else {"depth": "full"}))
        # The most stable parts come first, so that a server can reuse its cache of the last prompt's prefix.
        keys = sorted(context.keys() - _FOR_CALLERS, key=lambda key: (key not in ("ids", "world"), key))
        return {key: context[key] for key in keys}

    def look_up(self, queries: list[str]) -> Reply:
        """The best few matches for each query, for a model that sees everything."""
        return {query: self.ask("lookup", query=query)["results"][:3] for query in queries}

    def spare_ids(self) -> list[str]:
        """Fresh ids for the entities that a model creates next."""
        return list(islice(self.service.host_view(self.session).position().fresh_ids(), 4))


def fresh_id() -> str:
    return secrets.token_hex(8)


def within(path: str, name: str) -> str:
    """Rewrites a path in a one-turn request as a path within `name`."""
    return re.sub(r"^turns\[0\]", name, path).removeprefix(".")
