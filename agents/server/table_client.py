"""A table's session client, with what no turn changes. A fault in the game's settings is logged, and not sent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.menus.entries import Script
from lorelaw.agents.menus.script import script_of
from lorelaw.agents.server.errors import Paused
from lorelaw.agents.server.responses import log
from lorelaw.agents.service.service import Reply
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.contracts.world import About
from lorelaw.runtime.values import GM


class TableClient(SessionClient):
    """It sees everything."""

    table_is_paused: Callable[[], bool]

    def ask(self, command: str, seat: str = GM, /, **fields: Json) -> Reply:
        """A table's own pause changes no revision, so it would not stop a turn that was being worked out as it came."""
        if command == "commit" and self.table_is_paused():
            raise Paused(self.words.phrase("Play is paused."))
        return super().ask(command, seat, **fields)

    @cached_property
    def script(self) -> Script:
        """Reading a script's files takes as long as all the rest of a page."""
        with settings_errors():
            return script_of(self)

    @cached_property
    def about(self) -> About:
        return self.service.host_view(self.session).about()


@contextmanager
def settings_errors() -> Iterator[None]:
    """An error in a `table.yaml` or a world's menus names the server's files, and may quote the game's secrets."""
    try:
        yield
    except LorelawError as error:
        if error.exit_status != 2:
            raise
        log.error("A game's settings have a fault (%s). `lorelaw play` on that game shows it.", error.code)
        hint = "The host can find the fault in the server's log."
        raise LorelawError("INVALID_RULES", "This game's settings cannot be read.", hint=hint) from None
