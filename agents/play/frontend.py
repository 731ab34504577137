"""What a model's turn needs of the players' screens, whether they are one terminal or a page for each seat."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from lorelaw.runtime.proposals import Proposal

_T = TypeVar("_T")


class Frontend:
    """By default it shows nothing, and no player agrees to anything. Each text is for its `seat` alone."""

    def confirm(self, seat: str, proposal: Proposal) -> bool:
        """Asks a player whether an event that the model proposes for them is their choice."""
        return False

    def wait_for(self, activity: str, work: Callable[[], _T]) -> _T:
        """The result of `work`, which stores nothing. To abandon the turn, as for a safe word, raise instead.

        `activity` is empty when a wait only continues.
        """
        return work()

    def story(self, seat: str, piece: str) -> None:
        """More narration: whole sentences that have passed screening, with the white space before them."""

    def story_ends(self, seat: str, kept: bool) -> None:
        """Follows the pieces of one narration. Unless it was `kept`, it broke off, and is not part of the story."""

    def facts(self, seat: str, lines: Sequence[str]) -> None:
        """What the engine reports."""

    def note(self, seat: str, text: str) -> None:
        """A remark outside the story."""

    def warn(self, seat: str, text: str) -> None:
        """A failure, and what the player can do about it."""
