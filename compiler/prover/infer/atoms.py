"""The simple conditions of which a helper invariant is a disjunction, the simplest first."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.infer.comparable_numbers import Scales
from lorelaw.compiler.prover.infer.equations import equations
from lorelaw.compiler.prover.infer.terms_from_rules import Phrase, cells, hole, joined, quoted
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, plain
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State

_MOST_CASES = 2500
"""The most pairs of an atom and a choice of its entities."""
_MOST_NUMBERS = 7
_FEW_TERMS = 7

Typed = tuple[Phrase, ir.Type]


class Vocabulary:
    """What can be said about `places`, given the claims to prove and the rules that write to them."""

    def __init__(
        self,
        game: Dependencies,
        program: Program,
        places: frozenset[str],
        tests: Sequence[ir.Expr],
        rules: Sequence[ir.Rule],
    ) -> None:
        self._game = game
        self._program = program
        self._cells = list(cells(game, places))
        found = dict.fromkeys(quoted(game, program, tests, rules))
        self._quoted = [each for each in found if game.reads(each[0].expr).difference(game.kinds) <= places]
        starts = [claim.test for claim in game.claims("initially") if game.reads(claim.test) & places]
        self._scales = Scales(game, [*tests, *starts, *rules])

    def tiers(self, states: Sequence[State], size: int) -> list[list[Phrase]]:
        """Plain atoms, then those with a quantifier in them, then far-fetched ones.

        They are for worlds with up to `size` entities of each kind. Equations are guessed from `states`.
        """
        values = [*self._cells, *(each for each in self._quoted if each[1] != ir.BOOL)]
        numbers = [phrase for phrase, type_ in values if isinstance(type_, ir.IntType)]
        simple = [atom for each in values for atom in self._about_one(*each)]
        pairs = (pair for pair in _pairs(values) if self._comparable(*pair[1:]))
        compared = [atom for pair in pairs for atom in _about_two(*pair)]
        direct = [
            *simple,
            *(phrase for phrase, type_ in self._quoted if type_ == ir.BOOL),
            *equations(self._program, [*numbers, *(self._tallies(simple, numbers) if numbers else ())], states),
            *compared,
            *(atom for each in numbers for atom in self._bounds(each, size)),
        ]
        quantified = [atom for atom in direct if self._has_quantifier(atom)]
        found = [
            [atom for atom in direct if atom not in quantified],
            [*quantified, *(atom for each in simple for atom in _for_some(each, denied=True))],
            [
                *self._sums(numbers),
                *(a for each in compared for a in _for_some(each, denied=False)),
                *_for_some_both(simple),
            ],
        ]
        room, seen = _MOST_CASES, set[Phrase]()
        tiers: list[list[Phrase]] = [[] for _ in found]
        for tier, atoms in zip(tiers, found, strict=True):
            for atom in atoms:
                if atom not in seen and size ** len(atom.kinds) <= room:
                    room -= size ** len(atom.kinds)
                    seen.add(atom)
                    tier.append(atom)
        return tiers

    def _has_quantifier(self, atom: Phrase) -> bool:
        nodes = descend([atom.expr, *self._game.called(atom.expr)])
        return any(isinstance(node, ir.Binder) and isinstance(node.type, ir.KindType) for node in nodes)

    def _comparable(self, one: Typed, other: Typed) -> bool:
        return not isinstance(plain(one[1]), ir.IntType) or self._scales.alike(one[0].expr, other[0].expr)

    def _sums(self, numbers: Sequence[Phrase]) -> Iterator[Phrase]:
        """Two numbers against a third, all about at most one entity."""
        for kinds in dict.fromkeys(each.kinds for each in numbers if len(each.kinds) < 2):
            terms = [each for each in numbers if each.kinds in ((), kinds)][:_FEW_TERMS]
            for whole in terms:
                parts = [each for each in terms if each is not whole and self._scales.alike(each.expr, whole.expr)]
                for one, other in combinations(parts, 2):
                    if kinds in (whole.kinds, one.kinds, other.kinds):
                        total = ir.Arith("+", one.expr, other.expr)
                        yield from (Phrase(kinds, ir.Compare(op, total, whole.expr)) for op in ("<=", ">="))

    def _about_one(self, phrase: Phrase, type_: ir.Type) -> Iterator[Phrase]:
        kinds, expr, inner = phrase.kinds, phrase.expr, plain(type_)
        optional = isinstance(type_, ir.OptionalType)
        if optional:
            yield Phrase(kinds, ir.Compare("==", expr, ir.Lit(None, type_)))
        match inner:
            case ir.BoolType():
                yield Phrase(kinds, ir.Compare("==", expr, ir.Lit(True, type_))) if optional else phrase
            case ir.EnumType(name):
                members = self._game.enums[name].members
                yield from (Phrase(kinds, ir.Compare("==", expr, ir.Lit(each, type_))) for each in members)
                for member in () if optional else members[1:-2]:
                    bound = ir.Ordinal(ir.Lit(member, inner), name)
                    yield Phrase(kinds, ir.Compare("<=", ir.Ordinal(expr, name), bound))
            case ir.KindType(name):
                other = hole(len(kinds))
                yield Phrase((*kinds, name), ir.Compare("==", expr, ir.Wrap(other) if optional else other))
            case ir.IntType() | ir.TextType():
                pass

    def _bounds(self, number: Phrase, size: int) -> Iterator[Phrase]:
        # In small worlds every count is small, which is no reason to believe that it must be.
        counts = any(isinstance(node, ir.Quant) and node.op == "count" for node in descend(number.expr))
        for limit in self._scales.marks(number.expr)[:_MOST_NUMBERS]:
            if not counts or limit < size:
                for op in ("<=", ">=", "=="):
                    yield Phrase(number.kinds, ir.Compare(op, number.expr, ir.Lit(limit, ir.INT)))

    def _tallies(self, simple: Sequence[Phrase], numbers: Sequence[Phrase]) -> Iterator[Phrase]:
        """Counts and sums over one entity, and conditions as 0 or 1."""
        for op, each in [*product(["count"], simple), *product(["sum"], numbers)]:
            if not each.kinds and op == "count":
                yield Phrase((), ir.Cond(each.expr, ir.Lit(1, ir.INT), ir.Lit(0, ir.INT)))
            for index in range(len(each.kinds) if len(each.kinds) < 3 else 0):
                yield _bind("count" if op == "count" else "sum", each, [index])
            if len(each.kinds) == 2:
                yield _bind("count" if op == "count" else "sum", each, [0, 1])


def _pairs(values: Sequence[Typed]) -> Iterator[tuple[tuple[str, ...], Typed, Typed]]:
    """Two values that can be compared, each about entities of its own."""
    for index, (one, first) in enumerate(values):
        for other, second in values[index:]:
            comparable = plain(first) == plain(second) or type(plain(first)) is type(plain(second)) is ir.IntType
            kinds = one.kinds + other.kinds
            if comparable and plain(first) != ir.BOOL and (one is not other or kinds) and len(kinds) <= 4:
                moved = other.about([hole(place) for place in range(len(one.kinds), len(kinds))])
                yield kinds, (one, first), (Phrase(kinds, moved), second)


def _about_two(kinds: tuple[str, ...], one: Typed, other: Typed) -> Iterator[Phrase]:
    sides = [(phrase.expr, isinstance(type_, ir.OptionalType), type_) for phrase, type_ in (one, other)]
    mixed = sides[0][1] != sides[1][1]
    yield Phrase(kinds, ir.Compare("==", *(ir.Wrap(expr) if mixed and not maybe else expr for expr, maybe, _ in sides)))
    if isinstance(plain(one[1]), ir.IntType):
        present = [ir.Compare("!=", expr, ir.Lit(None, type_)) for expr, maybe, type_ in sides if maybe]
        for left, right in permutations(ir.Unwrap(expr) if maybe else expr for expr, maybe, _ in sides):
            yield Phrase(kinds, joined("and", [*present, ir.Compare("<=", left, right)]))
            if len(kinds) < 2 and not present:
                successor = ir.Arith("+", right, ir.Lit(1, ir.INT))
                yield from (Phrase(kinds, ir.Compare(op, left, successor)) for op in ("==", "<="))


def _for_some(atom: Phrase, *, denied: bool) -> Iterator[Phrase]:
    positions = range(len(atom.kinds))
    for hidden in (*combinations(positions, 1), *combinations(positions, 2)):
        yield _bind("some", atom, hidden)
        if denied and len(hidden) == 1:
            yield _bind("some", Phrase(atom.kinds, ir.Not(atom.expr)), hidden)


def _for_some_both(simple: Sequence[Phrase]) -> Iterator[Phrase]:
    """That one entity is in two relations."""
    for one, other in combinations([each for each in simple if 0 < len(each.kinds) < 3], 2):
        for mine, theirs in product(range(len(one.kinds)), range(len(other.kinds))):
            if one.kinds[mine] == other.kinds[theirs]:
                rest = [kind for index, kind in enumerate(other.kinds) if index != theirs]
                holes = [hole(mine if index == theirs else len(one.kinds)) for index in range(len(other.kinds))]
                yield _bind("some", Phrase((*one.kinds, *rest), joined("and", [one.expr, other.about(holes)])), [mine])


def _bind(op: ir.QuantOp, phrase: Phrase, hidden: Sequence[int]) -> Phrase:
    """A quantifier over some of a phrase's entities."""
    used = {node.name for node in descend(phrase.expr) if isinstance(node, ir.Binder)}
    names = (name for name in ("x", "y", "z", *(f"x{n}" for n in range(len(used)))) if name not in used)
    bound = {index: ir.Binder(next(names), ir.KindType(phrase.kinds[index])) for index in hidden}
    kept = [index for index in range(len(phrase.kinds)) if index not in bound]
    entities = [ir.Var(bound[i].name) if i in bound else hole(kept.index(i)) for i in range(len(phrase.kinds))]
    return Phrase(
        tuple(phrase.kinds[index] for index in kept), ir.Quant(op, (*bound.values(),), phrase.about(entities))
    )
