"""Sources of chance: for rolls, picks, shuffles and the ids of spawned entities.

A rule calls its source once for each statement that draws, and within loops once for each binding.
"""

import json
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, count
from typing import NamedTuple, Protocol

from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.contracts.ir import Scalar

_LISTED = 20


class ScriptError(LorelawError):
    """A scripted result that the draw cannot give."""


class Draw(NamedTuple):
    """Everything that a result depends on, besides the seed. The wording and timing of a request play no part."""

    rule: str
    name: str
    actor: str | None
    binding: tuple[Scalar, ...]
    """The variables of the enclosing loops, outermost first."""
    times: int
    """How often this statement has drawn before, for this actor and this binding."""


class Handful(NamedTuple):
    """Several dice that are rolled together. `kept` of them count: the highest, or else the `lowest`."""

    dice: int
    low: int
    high: int
    kept: int
    lowest: bool = False
    pool: bool = False
    """Whether the rule reads each face, and not only the total."""

    def total(self, faces: Sequence[int]) -> int:
        """The sum of the faces that are kept."""
        return sum(faces if self.kept == self.dice else sorted(faces, reverse=not self.lowest)[: self.kept])

    def faces_for(self, total: int) -> list[int]:
        """Faces that give `total`, as nearly equal as they can be."""
        share, extra = divmod(total, self.kept) if self.kept else (0, 0)
        dropped = [self.high if self.lowest else self.low] * (self.dice - self.kept)
        return [share + 1] * extra + [share] * (self.kept - extra) + dropped


class Choice(NamedTuple):
    """`size` of the candidates, drawn one by one without replacement. `size` is from 1 to the number of candidates."""

    candidates: Sequence[Scalar]
    size: int
    weights: Sequence[int] | None = None
    """A positive weight for each candidate, unless all are equally likely."""
    ordered: bool = False
    """Whether the rule reads the order in which they are drawn, as a shuffle does."""


class Rolled(NamedTuple):
    """One die and its face. The dice of a handful share a `draw`."""

    draw: Draw
    low: int
    high: int
    value: int


class Picked(NamedTuple):
    """One candidate that a pick or a shuffle drew. The candidates of one choice share a `draw`."""

    draw: Draw
    value: Scalar


class Dice(Protocol):
    """A source of chance."""

    def roll(self, draw: Draw, low: int, high: int) -> int:
        """A number from `low` to `high`."""

    def roll_many(self, draw: Draw, handful: Handful) -> Sequence[int]:
        """The face of each die."""

    def choose(self, draw: Draw, choice: Choice) -> Sequence[Scalar]:
        """The candidates in the order drawn. In a shuffle, the first gets position 1."""

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        """An id for a new entity."""


class SeededDice:
    """Results derived from the HMAC-SHA-256 of the draw, keyed by a secret seed. Stored sessions depend on them."""

    def __init__(self, seed: int | str | bytes) -> None:
        self.key = seed if isinstance(seed, bytes) else str(seed).encode()

    def roll(self, draw: Draw, low: int, high: int) -> int:
        """A number from `low` to `high`. With 256 bits to reduce, the bias is too small ever to be seen."""
        return low + int.from_bytes(self._digest(*draw)) % (high - low + 1)

    def roll_many(self, draw: Draw, handful: Handful) -> list[int]:
        """The face of each die. Rolling more dice leaves the first faces as they were."""
        below = self._stream(draw)
        return [handful.low + below(handful.high - handful.low + 1) for _ in range(handful.dice)]

    def choose(self, draw: Draw, choice: Choice) -> list[Scalar]:
        """The candidates in the order drawn."""
        below, left = self._stream(draw), list(choice.candidates)
        if choice.weights is None:
            return [left.pop(below(len(left))) for _ in range(choice.size)]
        weights, drawn = list(choice.weights), []
        for _ in range(choice.size):
            totals = list(accumulate(weights))
            index = bisect_right(totals, below(totals[-1]))
            drawn.append(left.pop(index))
            del weights[index]
        return drawn

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        """The kind's name and a hash, which tells nobody how many other entities there are."""
        candidates = (f"{kind.lower()}_{self._digest(*draw, attempt).hex()[:8]}" for attempt in count())
        return next(candidate for candidate in candidates if not taken(candidate))

    def _stream(self, draw: Draw) -> Callable[[int], int]:
        """A function that gives a new number below its argument at each call. Sixteen spare bytes hide the bias."""
        from hashlib import shake_256

        key, calls = self._digest(*draw), count()

        def below(bound: int) -> int:
            bits = shake_256(key + next(calls).to_bytes(8)).digest(bound.bit_length() // 8 + 17)
            return int.from_bytes(bits) % bound

        return below

    def _digest(self, *parts: object) -> bytes:
        import hmac  # Loading OpenSSL is slow, and most turns roll nothing.

        return hmac.digest(self.key, json.dumps(parts).encode(), "sha256")


class ScriptedDice:
    """Gives the results of a script in order: a face for each die, and a candidate for each one that is drawn.

    Once the script runs out, results come from `then`, which is a seed or another source.
    """

    def __init__(self, script: Iterable[Scalar] = (), then: int | str | bytes | Dice = 0) -> None:
        self.unused = deque(script)
        self._then = SeededDice(then) if isinstance(then, int | str | bytes) else then

    def roll(self, draw: Draw, low: int, high: int) -> int:
        """The next face of the script."""
        return self._face(draw, low, high) if self.unused else self._then.roll(draw, low, high)

    def roll_many(self, draw: Draw, handful: Handful) -> Sequence[int]:
        """The next faces of the script."""
        faces = [self._face(draw, handful.low, handful.high) for _ in range(min(handful.dice, len(self.unused)))]
        if not faces:
            return self._then.roll_many(draw, handful)
        if left := handful.dice - len(faces):
            # The total depends on how the scripted faces rank among the others, unless every die is kept.
            rest = Handful(left, handful.low, handful.high, left, pool=handful.pool or handful.kept < handful.dice)
            faces += self._then.roll_many(draw, rest)
        return faces

    def choose(self, draw: Draw, choice: Choice) -> Sequence[Scalar]:
        """The next candidates of the script."""
        left, drawn = list(choice.candidates), list[Scalar]()
        weights = None if choice.weights is None else list(choice.weights)
        while self.unused and len(drawn) < choice.size:
            index = self._candidate(draw, left)
            drawn.append(left.pop(index))
            if weights:
                del weights[index]
        if size := choice.size - len(drawn):
            drawn += self._then.choose(draw, Choice(left, size, weights, choice.ordered))
        return drawn

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        """An id, which is never scripted."""
        return self._then.fresh_id(draw, kind, taken)

    def _face(self, draw: Draw, low: int, high: int) -> int:
        value = self.unused.popleft()
        if type(value) is not int or not low <= value <= high:
            message = f"The roll `{draw.name}` of `{draw.rule}` cannot give {_word(value)}."
            raise ScriptError("INVALID_INPUT", message, hint=f"Script a number from {low} to {high}.")
        return value

    def _candidate(self, draw: Draw, candidates: Sequence[Scalar]) -> int:
        # Words are compared, so that the id "7" can be scripted as 7.
        word, words = _word(self.unused.popleft(), limit=None), [_word(each, limit=None) for each in candidates]
        if word not in words:
            message = f"`{draw.name}` of `{draw.rule}` cannot draw {_word(word)}."
            listed = ", ".join(map(_word, words[:_LISTED])) + ", …" * (len(words) > _LISTED)
            raise ScriptError("INVALID_INPUT", message, hint=f"Script one of the candidates that are left: {listed}.")
        return words.index(word)


class RecordingDice:
    """Gives the results of another source, and keeps them as a script that `ScriptedDice` can repeat."""

    def __init__(self, source: Dice) -> None:
        self.script: list[Scalar] = []
        self._source = source

    def roll(self, draw: Draw, low: int, high: int) -> int:
        self.script.append(face := self._source.roll(draw, low, high))
        return face

    def roll_many(self, draw: Draw, handful: Handful) -> Sequence[int]:
        self.script += (faces := self._source.roll_many(draw, handful))
        return faces

    def choose(self, draw: Draw, choice: Choice) -> Sequence[Scalar]:
        self.script += (drawn := self._source.choose(draw, choice))
        return drawn

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        return self._source.fresh_id(draw, kind, taken)


def _word(value: Scalar, limit: int | None = 100) -> str:
    word = value if isinstance(value, str) else json.dumps(value)
    return printable(word, limit) if limit else word
