"""A solver's model of a finite universe, as values and states that the runtime can use."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, product

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import Solver
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.prover.symbolic.state import Keys
from lorelaw.compiler.prover.symbolic.state import State as Symbolic
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.dice import Draw
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State, Value, Write
from lorelaw.runtime.steps import Step


def entity_id(kind: str, index: int, size: int) -> str:
    """Ids sort as the entities of a finite sort do, since that decides which reaction fires first."""
    return f"{kind.lower()}{index + 1:0{len(str(size))}}"


def rows(universe: Universe, slot: ir.Slot) -> Iterator[Keys]:
    return product(*(universe.sort(key.type).values for key in slot.keys))


def blank_rows(universe: Universe, state: Symbolic, places: Iterable[str]) -> list[Term]:
    """For each row of some places, that it has its default: wishes for a world that is easy to read."""
    slots = [slot for slot in map(universe.game.slots.get, places) if slot]
    return [
        v.same(state.read(slot.name, keys), universe.literal(slot.default))
        for slot in slots
        if slot.default
        for keys in rows(universe, slot)
    ]


def absences(universe: Universe, state: Symbolic) -> list[Term]:
    """For each entity, that it does not exist; the last of each kind first."""
    entities = [(entity.number or 0, kind, entity) for kind, sort in universe.kinds.items() for entity in sort.values]
    return [t.negate(state.exists(kind, entity)) for _, kind, entity in sorted(entities, key=lambda each: -each[0])]


class Model:
    """The model that a solver has just found. It is of no use after the solver's next question."""

    def __init__(self, universe: Universe, solver: Solver) -> None:
        self.universe = universe
        self._solver = solver
        self._numbers: dict[Term, int] = {}
        self._texts: dict[int, str] = {}

    def fetch(self, terms: Iterable[Term]) -> None:
        """Asks for many values at once, which is much faster than one by one."""
        wanted = list(dict.fromkeys(term for term in terms if term.op != "value" and term not in self._numbers))
        if wanted:
            self._numbers.update(zip(wanted, self._solver.values(wanted), strict=True))

    def number(self, term: Term) -> int:
        if term.number is not None:
            return term.number
        self.fetch([term])
        return self._numbers[term]

    def holds(self, term: Term) -> bool:
        return bool(self.number(term))

    def scalar(self, type_: ir.Type, value: v.Scalar) -> ir.Scalar:
        if isinstance(value, v.Maybe):
            return self.scalar(type_, value.value) if self.holds(value.present) else None
        number = self.number(value)
        match plain(type_):
            case ir.BoolType():
                return bool(number)
            case ir.IntType():
                return number
            case ir.TextType():
                return self._text(number)
            case ir.EnumType(name):
                return self.universe.game.enums[name].members[number]
            case ir.KindType(name):
                return entity_id(name, number, len(value.sort.values))

    def arguments(self, params: Iterable[ir.Param], args: Mapping[str, v.Value]) -> dict[str, Value]:
        found: dict[str, Value] = {}
        for param in params:
            value = args[param.name]
            if isinstance(value, v.Listed):
                self.fetch(term for item in value.items for term in item)
                items = {self.scalar(param.type, item) for listed, item in value.items if self.holds(listed)}
                found[param.name] = tuple(sorted(items, key=self._order(param.type)))
            else:
                found[param.name] = self.scalar(param.type, v.scalar_of(value))
        return found

    def actor(self, run: Run) -> str | None:
        viewer = self.universe.game.rules.viewer
        return str(self.scalar(ir.KindType(viewer.kind), run.inputs.actor)) if viewer and run.inputs.actor else None

    def state(self, program: Program, state: Symbolic, places: Iterable[str] | None = None) -> State:
        """With `places`, other slots keep their defaults where they have any."""
        universe = self.universe
        entities = [(kind, each) for kind, sort in universe.kinds.items() for each in sort.values]
        self.fetch(state.exists(*entity) for entity in entities)
        present = {each for kind, each in entities if self.holds(state.exists(kind, each))}
        wanted = set(universe.game.slots if places is None else places)
        cells = [
            (slot, keys, state.read(slot.name, keys))
            for slot in universe.game.rules.slots
            if slot.name in wanted or slot.default is None
            for keys in rows(universe, slot)
            if all(key in present or key.sort not in universe.kinds.values() for key in keys)
        ]
        self.fetch(part for _, _, value in cells for part in v.parts(value))
        writes: list[Write] = [
            (kind, (str(self.scalar(ir.KindType(kind), each)),), True) for kind, each in entities if each in present
        ]
        writes += [
            (slot.name, self.keys(slot.keys, keys), self.scalar(slot.type, value)) for slot, keys, value in cells
        ]
        return program.blank.apply(writes)

    def keys(self, params: Sequence[ir.Param], keys: Keys) -> tuple[str, ...]:
        return tuple(str(self.scalar(param.type, key)) for param, key in zip(params, keys, strict=True))

    def dice(self, runs: Iterable[Run]) -> "ChosenDice":
        """The rolls and spawned ids of some steps, which are taken in this order."""
        dice = ChosenDice()
        for run in runs:
            for draw in run.draws:
                variables = draw.path.variables
                for values in product(*(each.sort.values for each in variables)):
                    binding = dict(zip(variables, values, strict=True))
                    if self.holds(t.substitute(draw.path.reached, binding)):
                        key = (run.rule.name, draw.roll.name, tuple(map(self.name, values)))
                        dice.rolls.setdefault(key, deque()).append(self.number(t.substitute(draw.value, binding)))
            for birth in run.births:
                if birth.create.spawn and self.holds(birth.reached):
                    entity = str(self.scalar(ir.KindType(birth.create.kind), birth.entity))
                    dice.ids.setdefault((run.rule.name, birth.create.kind), deque()).append(entity)
        return dice

    def name(self, value: Term) -> ir.Scalar:
        """The id, member or truth value that a value of a finite sort stands for."""
        universe = self.universe
        types: list[ir.Type] = [*map(ir.KindType, universe.kinds), *map(ir.EnumType, universe.enums), ir.BOOL]
        return self.scalar(next(each for each in types if universe.sort(each) is value.sort), value)

    def _order(self, type_: ir.Type) -> Callable[[ir.Scalar], tuple[int, str]]:
        inner = plain(type_)
        members = self.universe.game.enums[inner.name].members if isinstance(inner, ir.EnumType) else ()
        return lambda item: (members.index(item) if members else item if isinstance(item, int) else 0, str(item))

    def _text(self, number: int) -> str:
        mentioned = self.universe.texts
        if number not in self._texts:
            unused = (f"text {n}" for n in count(1) if f"text {n}" not in (*mentioned, *self._texts.values()))
            self._texts[number] = list(mentioned)[number] if 0 <= number < len(mentioned) else next(unused)
        return self._texts[number]


class ChosenDice:
    """Dice that show what a model says. Where it says nothing they show their lowest face."""

    def __init__(self) -> None:
        self.rolls: dict[tuple[str, str, tuple[ir.Scalar, ...]], deque[int]] = {}
        self.ids: dict[tuple[str, str], deque[str]] = {}
        self.rolled: list[tuple[Draw, int, int, int]] = []
        """Each roll so far, with its lowest and highest face and its result."""
        self.spawned: list[tuple[Draw, str, str]] = []
        """Each spawn so far, with its kind and id."""

    @classmethod
    def repeating(cls, steps: Iterable[Step]) -> "ChosenDice":
        """Dice that show what they did in some steps."""
        dice = cls()
        for step in steps:
            for draw, _, _, value in step.rolls:
                dice.rolls.setdefault((draw.rule, draw.name, draw.binding), deque()).append(value)
            named = set(step.args.values())
            for kind, entity in (each for each in step.created if each[1] not in named):
                dice.ids.setdefault((step.rule.name, kind), deque()).append(entity)
        return dice

    def with_face(self, index: int, face: int) -> "ChosenDice":
        """Dice that show what these did, apart from one roll."""
        dice = ChosenDice()
        for position, (draw, _, _, value) in enumerate(self.rolled):
            queue = dice.rolls.setdefault((draw.rule, draw.name, draw.binding), deque())
            queue.append(face if position == index else value)
        for draw, kind, entity in self.spawned:
            dice.ids.setdefault((draw.rule, kind), deque()).append(entity)
        return dice

    def roll(self, draw: Draw, low: int, high: int) -> int:
        queue = self.rolls.get((draw.rule, draw.name, draw.binding))
        self.rolled.append((draw, low, high, queue.popleft() if queue else low))
        return self.rolled[-1][-1]

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        queue = self.ids.get((draw.rule, kind))
        spare = (f"{kind.lower()}_{number}" for number in count(len(self.spawned)))
        self.spawned.append((draw, kind, queue.popleft() if queue else next(each for each in spare if not taken(each))))
        return self.spawned[-1][-1]
