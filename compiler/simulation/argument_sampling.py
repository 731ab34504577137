"""The values worth trying for a parameter."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count, islice
from random import Random
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import descend, kind_of, plain
from lorelaw.contracts.limits import MAX_INTEGER
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import default_of
from lorelaw.runtime.queries import ordered
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.visibility.views import Sight

_SAMPLES = 8
_MOST_ENTITIES = 40


class InterestingConstants(NamedTuple):
    """The constants that rules mention, and the slots of numbers and of text that they read."""

    numbers: tuple[int, ...]
    texts: tuple[str, ...]
    number_slots: tuple[str, ...]
    text_slots: tuple[str, ...]


def landmarks(program: Program, root: ir.Node) -> InterestingConstants:
    """The constants in `root`, and in the reactions and claims that read the same state."""
    places = program.reads(root)
    others: list[ir.Reaction | ir.Claim] = [*program.rules.reactions, *program.rules.claims]
    related = [root, *(other for other in others if program.reads(other.test) & places)]
    called = {use.name for node in related for use in program.effects.uses(node) if use.how == "call"}
    nodes = [*related, *(program.defs[name].body for name in called)]
    constants = [constant for node in nodes for constant in program.once(_constants, node)]
    slots = [slot for slot in program.rules.slots if slot.name in places]
    return InterestingConstants(
        tuple(sorted({lit.value for lit in constants if type(lit.value) is int})),
        tuple(sorted({str(lit.value) for lit in constants if plain(lit.type) == ir.TEXT})),
        tuple(slot.name for slot in slots if isinstance(plain(slot.type), ir.IntType)),
        tuple(slot.name for slot in slots if plain(slot.type) == ir.TEXT),
    )


def _constants(program: Program, root: ir.Node) -> list[ir.Lit]:
    return [node for node in descend(root) if isinstance(node, ir.Lit) and node.value is not None]


def bounds(of: ir.IntType) -> tuple[int, int]:
    """The least and the greatest number that a request can give."""
    return (-MAX_INTEGER if of.low is None else of.low), (MAX_INTEGER if of.high is None else of.high)


def fresh_id(state: State, params: Sequence[ir.Param], param: ir.Param) -> str:
    """A free id for a `new` parameter, distinct from that of any other among `params`."""
    kind = str(kind_of(param.type))
    rank = [other.name for other in params if other.new and other.type == param.type].index(param.name)
    ids = (f"{kind.lower()}{number}" for number in count(len(state.ids(kind)) + 1))
    return next(islice((entity for entity in ids if not state.exists(kind, entity)), rank, None))


class SamplingBias(NamedTuple):
    """How likely a default is to be tried first, and which entities are usually tried first."""

    for_defaults: float = 0.5
    entities: Collection[Scalar] = ()


class Sampler:
    """Draws a few values for each parameter. It names only entities that the sender sees."""

    def __init__(
        self, random: Random, sight: Sight, params: Sequence[ir.Param], marks: InterestingConstants, bias: SamplingBias
    ) -> None:
        self._random = random
        self._sight = sight
        self._params = params
        self._marks = marks
        self._bias = bias

    def values(self, param: ir.Param) -> Iterator[Value]:
        """Values in a random order, which favours the default."""
        program, state, random = self._sight.program, self._sight.state, self._random
        if param.new:
            yield fresh_id(state, self._params, param)
            return
        if param.default is not None and random.random() < self._bias.for_defaults:
            yield default_of(program, param)
        match param.type:
            case ir.SetType(inner):
                for _ in range(2 * _SAMPLES):
                    size = random.choice((0, 1, 1, 1, 2, 2, 2, 3, None))
                    yield tuple(ordered(program, inner, islice(self._plain(inner), size)))
            case ir.OptionalType(inner):
                if random.random() < 0.3:
                    yield None
                yield from self._plain(inner)
                yield None
            case _:
                yield from self._plain(param.type)

    def _plain(self, of: ir.PlainType) -> Iterator[Scalar]:
        match of:
            case ir.BoolType():
                return self._shuffled((False, True))
            case ir.EnumType(name):
                return self._shuffled(self._sight.program.enums[name].members)
            case ir.KindType(name):
                ids = self._shuffled(self._sight.ids(name))
                liked = self._bias.entities if self._random.random() < 0.7 else ()
                return iter(sorted(ids, key=lambda entity: entity not in liked))
            case ir.TextType():
                return (self._text() for _ in range(_SAMPLES // 2))
            case ir.IntType():
                low, high = bounds(of)
                if high - low < 2 * _SAMPLES:
                    return self._shuffled(range(low, high + 1))
                return (self._number(low, high) for _ in range(_SAMPLES))

    def _shuffled(self, values: Sequence[Scalar]) -> Iterator[Scalar]:
        return iter(self._random.sample(values, min(len(values), _MOST_ENTITIES)))

    def _text(self) -> str:
        stored = self._stored(self._marks.text_slots)
        known = [*self._marks.texts, *([stored] if isinstance(stored, str) else [])]
        if known and self._random.random() < 0.4:
            return self._random.choice(known)
        return f"text {self._random.randrange(1000)}"

    def _number(self, low: int, high: int) -> int:
        random = self._random
        stored, constant = self._stored(self._marks.number_slots), random.choice(self._marks.numbers or (0,))
        held = stored if isinstance(stored, int) else 0
        near = random.choice((constant, held, constant - held, constant + held)) + random.choice((0, 0, 1, -1))
        base = min(max(0, low), high)
        ends = [end for end in (low, high) if abs(end) < MAX_INTEGER] or [0]
        spread = random.choice((4, 4, 100, 10_000))
        anywhere = random.randint(max(low, base - spread), min(high, base + spread))
        number = random.choice((near, near, anywhere, anywhere, random.choice(ends)))
        return number if low <= number <= high else anywhere

    def _stored(self, slots: Sequence[str]) -> Scalar:
        if not slots:
            return None
        table = self._sight.state.tables[self._random.choice(slots)]
        return self._random.choice([table.default, *islice(table.rows().values(), _MOST_ENTITIES)])
