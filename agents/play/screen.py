"""The interface that `play` needs of a terminal. Texts are shown literally, never as markup or control codes."""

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

    def story_piece(self, text: str | None) -> None:
        """Shows story that follows on from the last piece. `None` ends it."""

    def facts(self, lines: Sequence[str]) -> None:
        """What the engine reports."""

    def note(self, text: str) -> None: ...

    def warn(self, text: str) -> None: ...

    def rule(self, title: str) -> None: ...

    def panel(self, title: str, lines: Sequence[str], footer: str) -> None: ...

    def menu(self, rows: Sequence[Row]) -> None: ...

    def clear(self) -> None:
        """Clears the screen, the scrollback and the input history, so that the next player finds nothing."""

    def read(self, prompt: str) -> str:
        """A line, or `EOFError`."""

    def typed(self) -> str | None:
        """A line that was typed while no prompt was shown, if there is one."""
