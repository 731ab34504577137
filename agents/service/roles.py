"""Roles: which commands a caller may use, which events they may send, and what they see."""

import os
import unicodedata
from typing import NamedTuple

from lorelaw.agents.service.registry import ALL_SEEING, COMMANDS
from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.runtime.values import GM, PUBLIC

ASK_THE_HOST = "Play on from here. If that player asks to go back, the host can do it."

_SENDS = {"host": ("gm", "player"), "gm": ("gm",), "admin": ("admin",), "player": ("player",), "narrator": ()}


class Role(NamedTuple):
    """`host`, `gm` or `admin`, who see everything, or a `player` or `narrator`, who see what `viewer` sees."""

    name: str
    viewer: str | None = None

    def __str__(self) -> str:
        return self.name if self.viewer is None else f"{self.name}:{self.viewer}"

    @property
    def sends(self) -> tuple[str, ...]:
        """Whose events it may propose."""
        return _SENDS[self.name]

    @property
    def may_undo_players(self) -> bool:
        """Whether it may take back a player's turn. The game master could otherwise revive a consent that has ended."""
        return self.name != "gm"

    def cannot_undo(self, turn: int, path: str) -> LorelawError:
        return self.forbidden(f"take back turn {turn}, which has a player's own event", path=path, hint=ASK_THE_HOST)

    def may_use(self, command: str) -> bool:
        """Whatever has no row in the registry, such as `prompt` or `director`, is for roles that see everything."""
        return self.name in (COMMANDS[command].roles if command in COMMANDS else ALL_SEEING)

    def require(self, command: str) -> None:
        if not self.may_use(command):
            hint = "Players and narrators have view, log, context, status, lookup, recall, recap and guide."
            hint = hint if self.viewer else "If the players ask for it, the host can do it."
            raise self.forbidden(f"use `{command}`", hint=hint)

    def forbidden(self, what: str, *, path: str = "", hint: str) -> LorelawError:
        return LorelawError("FORBIDDEN", f"The role {printable(str(self))} may not {what}.", path=path, hint=hint)

    def point_of_view(self, asked: str | None) -> str:
        """The point of view of a command: a viewer's id, `GM` or `PUBLIC`."""
        who = unicodedata.normalize("NFC", asked) if asked else self.viewer or GM
        # Even the public view can show what this viewer has not learnt.
        if self.viewer is not None and who != self.viewer:
            raise self.forbidden("take another's point of view", path="as", hint="Leave out `as`.")
        return who

    def narrowed(self, text: str | None) -> "Role":
        """The role named in `text`. It is refused if it could do or see anything that this role cannot."""
        if text is None:
            return self
        wanted = read_role(text)
        if not set(wanted.sends) <= set(self.sends) or self.viewer not in (None, wanted.viewer):
            hint = "A role can only be narrowed. Leave out `--role`, or see whoever set LORELAW_ROLE."
            raise self.forbidden(f"act as {printable(str(wanted))}", path="role", hint=hint)
        return wanted


def read_role(text: str) -> Role:
    name, colon, viewer = unicodedata.normalize("NFC", text).partition(":")
    if name in ("host", "gm", "admin") and not colon:
        return Role(name)
    if name in ("player", "narrator") and viewer not in ("", GM, PUBLIC) and viewer.isprintable():
        return Role(name, viewer)
    hint = "Give host, gm, player:ID, narrator:ID or admin, where ID is a viewer's id."
    raise LorelawError("INVALID_INPUT", f"There is no role `{printable(text)}`.", path="role", hint=hint)


def role_of_process(asked: str | None) -> Role:
    """`asked`, within the bound that `$LORELAW_ROLE` sets."""
    if bound := os.environ.get("LORELAW_ROLE"):
        return read_role(bound).narrowed(asked)
    return read_role("host" if asked is None else asked)
