"""A source of chance that gives the results which a solver chose, and records what the rules drew from it."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import count, groupby
from math import comb, perm
from typing import NamedTuple

from lorelaw.contracts.ir import Scalar
from lorelaw.runtime.dice import Choice, Dice, Draw, Handful
from lorelaw.runtime.steps import Step

Outcome = int | tuple[Scalar, ...]
"""A face or a total; or else the faces of a pool, or the candidates drawn."""


class Die(NamedTuple):
    """The range of a plain roll."""

    low: int
    high: int


class Call(NamedTuple):
    """One use of a source of chance."""

    draw: Draw
    source: Die | Handful | Choice
    outcome: Outcome

    def under(self, dice: Dice, draw: Draw) -> Outcome:
        """What another source gives for it."""
        match self.source:
            case Die(low, high):
                return dice.roll(draw, low, high)
            case Handful() as handful:
                return _faces_outcome(handful, dice.roll_many(draw, handful))
            case Choice() as choice:
                return _choice_outcome(choice, dice.choose(draw, choice))

    @property
    def size(self) -> int:
        """How many outcomes it has."""
        match self.source:
            case Die(low, high):
                return high - low + 1
            case Handful(dice, low, high, kept, _, pool):
                return int((high - low + 1) ** dice) if pool else kept * (high - low) + 1
            case Choice(candidates, size, _, ordered):
                return (perm if ordered else comb)(len(candidates), size)

    @property
    def alternatives(self) -> Sequence[Outcome]:
        """Every outcome, if each is one number or one candidate."""
        match self.source:
            case Die(low, high):
                return range(low, high + 1)
            case Handful(_, low, high, kept, _, pool):
                return () if pool else range(kept * low, kept * high + 1)
            case Choice(candidates, size):
                return [(each,) for each in candidates] if size == 1 else ()


def _faces_outcome(handful: Handful, faces: Sequence[int]) -> Outcome:
    return tuple(faces) if handful.pool else handful.total(faces)


def _choice_outcome(choice: Choice, drawn: Sequence[Scalar]) -> Outcome:
    return tuple(drawn if choice.ordered else (each for each in choice.candidates if each in drawn))


class ChosenDice:
    """Where it has no fit outcome, a die shows its lowest face and the first candidates are drawn."""

    def __init__(self) -> None:
        self._outcomes: dict[tuple[str, str, tuple[Scalar, ...]], deque[Outcome]] = {}
        self._ids: dict[tuple[str, str], deque[str]] = {}
        self.calls: list[Call] = []
        self.spawned: list[tuple[Draw, str, str]] = []
        """Each spawn so far, with its kind and id."""

    def expect(self, rule: str, name: str, binding: tuple[Scalar, ...], outcome: Outcome) -> None:
        self._outcomes.setdefault((rule, name, binding), deque()).append(outcome)

    def expect_id(self, rule: str, kind: str, entity: str) -> None:
        self._ids.setdefault((rule, kind), deque()).append(entity)

    @classmethod
    def repeating(cls, steps: Iterable[Step]) -> "ChosenDice":
        """Dice that show what they did in some steps."""
        dice = cls()
        for step in steps:
            for draw, results in groupby(step.rolls, lambda each: each.draw):
                dice.expect(draw.rule, draw.name, draw.binding, tuple(each.value for each in results))
            named = set(step.args.values())
            for kind, entity in (each for each in step.created if each[1] not in named):
                dice.expect_id(step.rule.name, kind, entity)
        return dice

    def with_outcome(self, index: int, outcome: Outcome) -> "ChosenDice":
        """Dice that show what these did, apart from one call."""
        dice = ChosenDice()
        for position, (draw, _, own) in enumerate(self.calls):
            dice.expect(draw.rule, draw.name, draw.binding, outcome if position == index else own)
        for draw, kind, entity in self.spawned:
            dice.expect_id(draw.rule, kind, entity)
        return dice

    def roll(self, draw: Draw, low: int, high: int) -> int:
        (face,) = self._faces(draw, Handful(1, low, high, 1))
        self.calls.append(Call(draw, Die(low, high), face))
        return face

    def roll_many(self, draw: Draw, handful: Handful) -> Sequence[int]:
        faces = self._faces(draw, handful)
        self.calls.append(Call(draw, handful, _faces_outcome(handful, faces)))
        return faces

    def choose(self, draw: Draw, choice: Choice) -> Sequence[Scalar]:
        outcome = self._next(draw)
        wanted = [each for each in outcome if each in choice.candidates] if isinstance(outcome, tuple) else []
        drawn = list(dict.fromkeys([*wanted, *choice.candidates]))[: choice.size]
        self.calls.append(Call(draw, choice, _choice_outcome(choice, drawn)))
        return drawn

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        queue = self._ids.get((draw.rule, kind))
        spare = (f"{kind.lower()}_{number}" for number in count(len(self.spawned)))
        self.spawned.append((draw, kind, queue.popleft() if queue else next(each for each in spare if not taken(each))))
        return self.spawned[-1][-1]

    def _next(self, draw: Draw) -> Outcome:
        queue = self._outcomes.get((draw.rule, draw.name, draw.binding))
        return queue.popleft() if queue else ()

    def _faces(self, draw: Draw, handful: Handful) -> list[int]:
        outcome = self._next(draw)
        given = handful.faces_for(outcome) if isinstance(outcome, int) else outcome
        fit = [face for face in given if isinstance(face, int) and handful.low <= face <= handful.high]
        return [*fit, *[handful.low] * handful.dice][: handful.dice]
