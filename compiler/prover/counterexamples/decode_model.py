"""Model decoding: a solver's model of a finite universe, as values and states that the runtime can use."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, product

from lorelaw.compiler.prover.counterexamples.chosen_dice import ChosenDice, Outcome
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import Solver
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.chance import Draw
from lorelaw.compiler.prover.symbolic.evaluate import Path
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.prover.symbolic.state import Keys
from lorelaw.compiler.prover.symbolic.state import State as Symbolic
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Key, as_key
from lorelaw.runtime.state import State, Value, Write


def rows(universe: Universe, slot: ir.Slot) -> Iterator[Keys]:
    return product(*(universe.values(key.type) for key in slot.keys))


def blank_rows(universe: Universe, state: Symbolic, places: Iterable[str]) -> list[Term]:
    """For each row of some places, that it has its default: soft constraints for a world that is easy to read."""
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
                return self.universe.ids[name][number]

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

    def keys(self, params: Sequence[ir.Param], keys: Keys) -> tuple[Key, ...]:
        return tuple(as_key(self.scalar(param.type, key)) for param, key in zip(params, keys, strict=True))

    def dice(self, runs: Iterable[Run]) -> ChosenDice:
        """The draws and spawned ids of some steps, which are taken in this order."""
        dice = ChosenDice()
        for run in runs:
            for draw in run.draws:
                for names, binding in self.bindings(draw.path).items():
                    if (outcome := self.outcome(draw, binding)) != ():
                        dice.expect(run.rule.name, draw.statement.name, names, outcome)
            for birth in run.births:
                if birth.create.spawn and birth.entity and self.holds(birth.reached):
                    dice.expect_id(run.rule.name, birth.create.kind, str(self.name(birth.entity)))
        return dice

    def bindings(self, path: Path) -> dict[tuple[ir.Scalar, ...], dict[Term, Term]]:
        """The values of a path's variables at which it is reached, by the values of all the loops around it."""
        found = {}
        for values in product(*(each.cases for each in path.variables)):
            binding = dict(zip(path.variables, values, strict=True))
            if self.holds(t.substitute(path.reached, binding)):
                found[(*(self.scalar(*each) for each in path.passes), *map(self.name, values))] = binding
        return found

    def outcome(self, draw: Draw, binding: Mapping[Term, Term]) -> Outcome:
        """What a statement of chance gives for one binding, or () if it has no dice or no candidates."""

        def number(term: Term) -> int:
            return self.number(t.substitute(term, binding))

        value, statement = draw.value, draw.statement
        if isinstance(statement, ir.Roll | ir.Dice):
            dice = number(draw.terms[0]) if draw.terms else 1
            if isinstance(value, v.Indexed):
                return tuple(number(value.at(t.integer(die))) for die in range(1, min(dice, ir.MAX_DICE) + 1))
            return number(v.term_of(value)) if dice else ()
        assert draw.candidates
        if isinstance(value, v.Maybe | v.Listed):
            listed = value.items if isinstance(value, v.Listed) else [(value.present, value.value)]
            drawn = [item for present, item in listed if number(present)]
        elif isinstance(value, v.Indexed):
            candidates = [item for item in draw.cases if number(draw.candidates.contains(item))]
            drawn = sorted(candidates, key=lambda item: number(value.at(item)))
        else:
            drawn = [item for item in draw.cases if number(v.includes(value, item))]
        return tuple(self.scalar(statement.binder.type, t.substitute(item, binding)) for item in drawn)

    def name(self, value: Term) -> ir.Scalar:
        """The id, member, truth value or number that a value stands for."""
        universe = self.universe
        types: list[ir.Type] = [*map(ir.KindType, universe.kinds), *map(ir.EnumType, universe.enums), ir.BOOL, ir.INT]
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
