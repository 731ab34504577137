"""Where rolls and the ids of spawned entities come from."""

import json
from collections import deque
from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple, Protocol

from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir import Scalar


class Draw(NamedTuple):
    """Everything that a roll depends on, besides the seed. The wording and timing of a request are not among it."""

    rule: str
    name: str
    actor: str | None
    binding: tuple[Scalar, ...]
    times: int
    """How often this roll has been drawn before, by this actor and for this binding."""


class Dice(Protocol):
    """A source of chance."""

    def roll(self, draw: Draw, low: int, high: int) -> int:
        """A number from `low` to `high`."""

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        """An id for a new entity."""


class SeededDice:
    """HMAC-SHA-256 of the draw, keyed by a secret seed."""

    def __init__(self, seed: int | str | bytes) -> None:
        self._key = seed if isinstance(seed, bytes) else str(seed).encode()

    def roll(self, draw: Draw, low: int, high: int) -> int:
        """A number from `low` to `high`. With 256 bits to reduce, the bias is too small ever to be seen."""
        return low + int.from_bytes(self._digest(*draw)) % (high - low + 1)

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        """The kind's name and a hash, which tells nobody how many others there are."""
        candidates = (f"{kind.lower()}_{self._digest(*draw, attempt).hex()[:8]}" for attempt in count())
        return next(candidate for candidate in candidates if not taken(candidate))

    def _digest(self, *parts: object) -> bytes:
        import hmac  # Loading OpenSSL is slow, and most turns roll nothing.

        return hmac.digest(self._key, json.dumps(parts).encode(), "sha256")


class ScriptedDice:
    """Given rolls in the order drawn, and seeded ones when those run out."""

    def __init__(self, rolls: Iterable[int] = (), seed: int | str | bytes = 0) -> None:
        self.unused = deque(rolls)
        self._seeded = SeededDice(seed)

    def roll(self, draw: Draw, low: int, high: int) -> int:
        """The next roll of the script."""
        if not self.unused:
            return self._seeded.roll(draw, low, high)
        value = self.unused.popleft()
        if not low <= value <= high:
            message = f"The roll `{draw.name}` of `{draw.rule}` cannot give {value}."
            raise LorelawError("INVALID_INPUT", message, hint=f"Script a number from {low} to {high}.")
        return value

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        """The id that the seed gives."""
        return self._seeded.fresh_id(draw, kind, taken)
