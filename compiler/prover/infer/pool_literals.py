"""The few atoms of a vocabulary of which it is affordable to try every short clause."""

from collections.abc import Iterator
from itertools import product
from typing import Literal as OneOf
from typing import NamedTuple

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.infer.atoms import Vocabulary
from lorelaw.compiler.prover.infer.clauses import Literal
from lorelaw.compiler.prover.infer.predicate_mining import slot_reads
from lorelaw.compiler.prover.infer.templates import Template
from lorelaw.compiler.prover.infer.truth_table import TruthTable
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, plain

Part = OneOf["phase", "member", "role", "flag", "number"]
"""What a literal says: that the game's phase, or another enum, has some member; that an entity holds a global role,
such as `active`; anything else that is not about an amount; or something about an amount."""
_LARGEST_BOUND = 2


class Shape(NamedTuple):
    """A literal, and what decides which others may stand with it."""

    literal: Literal
    part: Part
    slots: frozenset[str]
    mutable: bool

    @property
    def is_global_test(self) -> bool:
        """Whether it can be the premise of a clause about an amount."""
        return self.part == "phase" or (self.part == "flag" and not self.literal.variables)


def pool_literals(
    game: Dependencies, places: frozenset[str], vocabulary: Vocabulary, samples: TruthTable
) -> list[Shape]:
    """Of atoms that read the same slots and agree on every sample, only the first is taken."""
    found: dict[object, list[Shape]] = {}
    phases = _phases(game)
    for atom in (*_at_defaults(game, places), *vocabulary.up_to(0)):
        slots = vocabulary.slots(atom)
        over_entities = len(atom.sorts) < 2 and all(isinstance(sort, ir.KindType) for sort in atom.sorts)
        if slots and over_entities and (part := _part(game, atom, phases)):
            true, false = (tuple(_masks(samples, atom, value)) for value in (True, False))
            varies = any(true) and any(false)
            if varies or part != "number":
                key = (slots, atom.sorts, min(true, false), max(true, false)) if varies else atom
                found.setdefault(key, list(_shapes(atom, part, slots, vocabulary.is_mutable(atom))))
    return [shape for shapes in found.values() for shape in shapes]


def _at_defaults(game: Dependencies, places: frozenset[str]) -> Iterator[Template]:
    """That a number which rules change is at its default, whether or not a sample shows another value."""
    written = frozenset[str]().union(*map(game.writes, game.steps))
    for (sorts, read), type_ in slot_reads(game, places & written):
        if isinstance(read, ir.Read) and isinstance(type_, ir.IntType) and (default := game.slots[read.slot].default):
            yield Template(sorts, ir.Compare("==", read, default))


def _shapes(atom: Template, part: Part, slots: frozenset[str], mutable: bool) -> Iterator[Shape]:
    """That an enum has one member follows from lacking the others, so only that is said of it."""
    variables = tuple((sort, 0) for sort in atom.sorts)
    yield Shape(Literal(atom, variables, False), part, slots, mutable)
    if part not in ("phase", "member"):
        yield Shape(Literal(atom, variables, True), "flag" if part == "role" else part, slots, mutable)


def _masks(samples: TruthTable, atom: Template, value: bool) -> Iterator[int]:
    for entities in product(*(enumerate(samples.present(sort)) for sort in atom.sorts)):
        mask = samples.masks(atom, value)[tuple(position for position, _ in entities)]
        yield mask & (entities[0][1] if entities else -1)


def _phases(game: Dependencies) -> set[str]:
    """The global machines or, if there are none, the global enums."""
    types = {slot.name: slot.type for slot in game.rules.slots if not (slot.keys or slot.turn)}
    enums = {name: game.enums[each.name] for name, each in types.items() if isinstance(each, ir.EnumType)}
    return {name for name, enum in enums.items() if enum.edges} or set(enums)


def _part(game: Dependencies, atom: Template, phases: set[str]) -> Part | None:
    match atom.expr:
        case ir.Compare("==", ir.Read(slot, keys), ir.Lit(str(), of)) if isinstance(enum := plain(of), ir.EnumType):
            is_state = not game.slots[slot].turn and (not keys or game.enums[enum.name].edges)
            return "phase" if slot in phases else "member" if is_state else None
        case ir.Compare("==", ir.Read(_, ()), ir.Var() | ir.Wrap(ir.Var())):
            return "role"
        case ir.Read() | ir.Compare("==", ir.Read(), ir.Lit(None)):
            return "flag"
        case ir.Call(_, args) if all(isinstance(each, ir.Var) for each in args):
            return "flag"
        case ir.Compare("==", ir.Read(slot, keys), ir.Lit(int()) as value) if value == game.slots[slot].default:
            return "flag" if all(isinstance(each, ir.Var) for each in keys) else "number"
        case _:
            nodes = list(descend(atom.expr))
            numbers = [node.value for node in nodes if isinstance(node, ir.Lit) and type(node.value) is int]
            members = any(isinstance(node, ir.Lit) and isinstance(node.value, str) for node in nodes)
            simple = not members and not (any(numbers) and any(isinstance(node, ir.Arith) for node in nodes))
            return "number" if simple and all(abs(each) <= _LARGEST_BOUND for each in numbers) else None
