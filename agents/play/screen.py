"""What play needs of a terminal. Every text is plain: none is markup, and none may drive the terminal."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Row(NamedTuple):
    """A line of a menu: what to type, what it is called, and what it does."""

    key: str
    name: str
    about: str = ""


class Screen(Protocol):
    interactive: bool
    """Whether a person is typing, rather than a script."""

    def story(self, text: str) -> None: ...

    def facts(self, lines: Sequence[str]) -> None:
        """What the engine reports."""

    def note(self, text: str) -> None: ...

    def warn(self, text: str) -> None: ...

    def rule(self, title: str) -> None: ...

    def panel(self, title: str, lines: Sequence[str], footer: str) -> None: ...

    def menu(self, rows: Sequence[Row]) -> None: ...

    def clear(self) -> None:
        """Leaves nothing for the next player to find, in the scrollback or among the lines typed."""

    def read(self, prompt: str) -> str:
        """A line, or `EOFError`."""

    def typed(self) -> str | None:
        """A line that has been typed unasked, if there is one."""
