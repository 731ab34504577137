"""Which bindings of an expression's variables a write can affect.

`contracts/effects.py` says which slots and kinds an expression reads. A read pattern adds at which keys: for
`knows(who, fact) and fact.teller.present`, a write to `knows(ann, theft)` affects only that pair, and a write to
`bo.present` only the facts whose teller is `bo`. A key that is computed in any other way matches every write.

If a binding's value differs in two states, then some first read differs. All the reads before it agree, so it is made
at the same keys in both states. It is therefore enough to follow references in the later state.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.effects import direct_uses, operands
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import VALUE, Columns, Keys, as_key
from lorelaw.runtime.state import Changes, State

Affected = dict[Columns, set[Keys]]
"""Partial bindings: for the positions of some variables, the values that they have."""

_LONGEST_PATH = 3


class Pattern(NamedTuple):
    """A read of a slot or a kind. It has no terms if nothing is known of its keys."""

    place: str
    terms: tuple["Term", ...]


Term = str | ir.Lit | Pattern | None
"""What is known of a key: it is a variable, a constant, the value of another read, or anything."""


class ReadPatterns:
    """What some expressions read, in terms of `variables` and of the viewer."""

    def __init__(self, program: Program, nodes: Iterable[ir.Node], variables: Sequence[str]) -> None:
        self._by_place: dict[str, list[_Matcher]] = {}
        for place, terms in _patterns(program, nodes, {ir.VIEWER, *variables}):
            self._by_place.setdefault(place, []).append(_Matcher(terms, variables))

    def affected(self, changes: Changes, state: State, viewer: str | None, most: int | None = None) -> Affected | None:
        """The bindings whose values `changes`, which led to `state`, may have changed.

        Gives `None` if that could be any binding, or if more than `most` writes would have to be followed.
        """
        found: Affected = {}
        for place in self._by_place.keys() & changes.keys():
            for matcher in self._by_place[place]:
                written = changes[place]
                if (at := matcher.viewer_at) is not None:
                    written = [keys for keys in written if keys[at] == viewer]
                if not written:
                    continue
                if most is not None and len(written) > most:
                    return None
                matcher.add(found, written, state, viewer)
                if () in found:
                    return None
        return found


class _Matcher:
    """Turns the keys of writes into the partial bindings under which one pattern reads them."""

    def __init__(self, terms: Sequence[Term], variables: Sequence[str]) -> None:
        self._terms = terms
        self._variables = variables
        self.viewer_at = terms.index(ir.VIEWER) if ir.VIEWER in terms and ir.VIEWER not in variables else None
        self._columns = tuple(column for column, name in enumerate(variables) if name in terms)
        self._positions = [terms.index(variables[column]) for column in self._columns]
        self._is_flat = all(term is None or isinstance(term, str) for term in terms)

    def add(self, found: Affected, written: Sequence[Keys], state: State, viewer: str | None) -> None:
        if self._is_flat:
            positions = self._positions
            found.setdefault(self._columns, set()).update([tuple([keys[at] for at in positions]) for keys in written])
            return
        given: dict[str, Scalar] = {} if ir.VIEWER in self._variables else {ir.VIEWER: viewer}
        for keys in written:
            for binding in _unify(self._terms, keys, given, state):
                bound = {
                    column: as_key(binding[name]) for column, name in enumerate(self._variables) if name in binding
                }
                found.setdefault(tuple(bound), set()).add(tuple(bound.values()))


def among(bindings: Collection[Keys], affected: Affected) -> set[Keys]:
    """The whole bindings that extend one of the partial ones."""
    found: set[Keys] = set()
    for columns, partial in affected.items():
        pick = itemgetter(*columns)
        wanted = partial if len(columns) > 1 else {values[0] for values in partial}
        found.update(compress(bindings, map(wanted.__contains__, map(pick, bindings))))
    return found


def _unify(terms: Sequence[Term], keys: Keys, known: dict[str, Scalar], state: State) -> list[dict[str, Scalar]]:
    """The extensions of `known` under which `terms` may have the values `keys`."""
    bindings = [known]
    for term, key in zip(terms, keys, strict=False):
        if isinstance(term, str):
            bindings = [{**binding, term: key} for binding in bindings if binding.get(term, key) == key]
        elif isinstance(term, ir.Lit):
            bindings = bindings if term.value == key else []
        elif term is not None and key != (table := state.tables[term.place]).default:  # Defaults are not stored.
            rows = table.find((VALUE,), (key,)) or ()
            bindings = [
                found for binding in bindings for row in rows for found in _unify(term.terms, row, binding, state)
            ]
    return bindings


def _patterns(program: Program, nodes: Iterable[ir.Node], variables: set[str]) -> set[Pattern]:
    found: set[Pattern] = set()
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if direct_uses(node, program.slots):
            found.update(_own_patterns(program, node, variables))
        pending.extend(operands(node))
    return found


def _own_patterns(program: Program, node: ir.Node, variables: set[str]) -> Iterator[Pattern]:
    """The patterns of a node that uses a declaration, apart from those of its operands."""

    def terms(*exprs: ir.Expr) -> tuple[Term, ...]:
        return tuple(_term(expr, variables) for expr in exprs)

    match node:
        case ir.Read(slot, keys):
            yield Pattern(slot, terms(*keys))
        case ir.Call(name, args):
            yield from _applied(program, program.defs[name], terms(*args))
        case ir.SeesEntity(viewer, entity, kind):
            yield Pattern(kind, terms(entity))
            yield from _applied(program, program.kinds[kind], terms(viewer, entity))
        case ir.Sees(viewer, ir.Read(slot, keys)):
            yield Pattern(slot, terms(*keys))  # In someone's view, this changes when the place comes into sight.
            yield from _applied(program, program.slots[slot], terms(viewer, *keys))
            for param, key in zip(program.slots[slot].keys, keys, strict=True):
                if of := kind_of(param.type):
                    yield from _own_patterns(program, ir.SeesEntity(viewer, key, of), variables)
        case _:
            yield from (Pattern(place, ()) for place in program.reads(node))


def _term(expr: ir.Expr, variables: set[str]) -> Term:
    match expr:
        case ir.Var(name):
            return name if name in variables else None
        case ir.Lit():
            return expr
        case ir.Wrap(operand) | ir.Unwrap(operand) | ir.Openly(operand):
            return _term(operand, variables)
        case ir.Read(slot, keys):
            return Pattern(slot, tuple(_term(key, variables) for key in keys))
        case _:
            return None


def _applied(program: Program, declared: ir.Def | ir.Kind | ir.Slot, args: Sequence[Term]) -> Iterator[Pattern]:
    """The patterns of a def's body or of a `visible` condition, with `args` for its variables."""
    names, patterns = program.once(_declared_patterns, declared)
    values = dict(zip(names, args, strict=True))
    return (_substituted(pattern, values, _LONGEST_PATH) for pattern in patterns)


def _declared_patterns(program: Program, declared: ir.Def | ir.Kind | ir.Slot) -> tuple[list[str], set[Pattern]]:
    if isinstance(declared, ir.Def):
        names = [param.name for param in declared.params]
        return names, _patterns(program, [declared.body], set(names))
    names = [ir.VIEWER, *([ir.SELF] if isinstance(declared, ir.Kind) else [key.name for key in declared.keys])]
    return names, _patterns(program, [declared.visible], set(names))


def _substituted(pattern: Pattern, values: Mapping[str, Term], depth: int) -> Pattern:
    """Paths of references are cut at `depth`, so that a tower of definitions has a bounded number of patterns."""
    terms: list[Term] = []
    for term in pattern.terms:
        known = values.get(term, term) if isinstance(term, str) else term
        if isinstance(known, Pattern):
            known = _substituted(known, {} if isinstance(term, str) else values, depth - 1) if depth else None
        terms.append(known)
    return Pattern(pattern.place, tuple(terms))
