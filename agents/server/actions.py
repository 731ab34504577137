"""The declaration of a route. The app routes, authenticates, limits and documents each one."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from lorelaw.contracts.errors import Json
from lorelaw.contracts.validation import Model

SEATED = frozenset({"player", "gm", "narrator"})
"""The roles of a table's tokens. The spectator's is `narrator`."""
PLAYING = SEATED - {"narrator"}


class Action(NamedTuple):
    """`POST /api/tables/TABLE/NAME`. `handler` takes the `Seat` and the parsed request, in a worker thread."""

    name: str
    help: str
    request: type[Model]
    reply: object
    handler: Callable[..., Mapping[str, Any]]
    roles: Collection[str] = SEATED
    urgent: Callable[[Mapping[str, Json], "SafeWords"], bool] | None = None
    """Whether a request, which is not yet validated, is nothing but a safe word. It runs in the event loop."""


class SafeWords(NamedTuple):
    """How one game's safe words are recognised without reading the store."""

    events: frozenset[str]
    typed: Callable[[str], str | None]
    """The safe word that a line of text is for certain."""
