"""The vocabulary of a template-based search: the atoms of which a helper invariant is a disjunction, simplest first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, permutations, product
from math import prod

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.comparable_numbers import Scales
from lorelaw.compiler.prover.infer.numeric_atoms import NumericAtoms
from lorelaw.compiler.prover.infer.predicate_mining import Typed, mined, slot_reads
from lorelaw.compiler.prover.infer.state_table import StateTable
from lorelaw.compiler.prover.infer.templates import Sort, Template, joined, placeholder, quantify, sort_of
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import conjoined, descend, negated, plain
from lorelaw.runtime.program import Program

_MOST_INSTANCES = (2000, 2000, 2000)
"""For each tier, the most pairs of an atom and a way to fill its placeholders."""
_TYPICAL_SIZE = 3
_FEW_LEAVES = 4
_MOST_PLACEHOLDERS = 4


class Vocabulary:
    """What can be said about `places`, given the claims to prove and the rules that write to those places.

    Tier 0 has the atoms without a quantifier. Tier 1 adds quantified ones that are simple or come from the rules, and
    tier 2 adds further combinations. Each tier is built when it is first needed.
    """

    def __init__(
        self,
        game: Dependencies,
        program: Program,
        places: frozenset[str],
        tests: Sequence[ir.Expr],
        rules: Sequence[ir.Rule],
        table: StateTable,
        budget: Budget,
    ) -> None:
        self._game = game
        self._program = program
        self._budget = budget
        self._written = frozenset[str]().union(*map(game.writes, game.steps))
        starts = [claim.test for claim in game.claims("initially") if game.reads(claim.test) & places]
        self._scales = Scales(game, [*tests, *starts, *rules])
        found = dict.fromkeys(mined(game, program, tests, rules))
        within = [each for each in found if game.reads(each.template.expr).difference(game.kinds) <= places]
        within = [each for each in within if game.reads(each.template.expr)]
        reads = list(slot_reads(game, places))
        reads += self._lookups(reads)
        self._conditions = [template for template, type_ in within if type_ == ir.BOOL]
        self._terms = list(dict.fromkeys([*reads, *sorted(filter(self._is_term, within), key=_nodes)]))
        self._simple = [atom for each in self._terms for atom in self._about_one(*each)]
        numbers = [template for template, type_ in self._terms if isinstance(type_, ir.IntType)]
        self._numeric = NumericAtoms(game, self._scales, numbers, self._simple, table, budget)
        self._tiers: list[list[Template]] = []
        self._seen: set[Template] = set()

    def up_to(self, tier: int) -> list[Template]:
        """The atoms of a tier and of those before it. The equations among them follow the samples."""
        makers: list[Callable[[], Iterable[Template]]] = [self._unquantified, self._quantified, self._combined]
        for number in range(len(self._tiers), tier + 1):
            self._tiers.append(list(self._within_limit(makers[number](), _MOST_INSTANCES[number])))
        equations = self._numeric.equations(conditional=tier > 0)
        first, simple = self._tiers[0], set(self._simple)
        ordered = [
            [each for each in first if each in simple or is_equality(each)],
            equations,
            first,
            *self._tiers[1 : tier + 1],
        ]
        return list(dict.fromkeys(chain(*ordered)))

    @cached_property
    def qualitative(self) -> list[Template]:
        """The atoms of tier 0 that have no arithmetic, and no number but 0. Few of them fit the samples by chance."""
        self.up_to(0)
        return [atom for atom in self._tiers[0] if not any(map(_is_quantitative, descend(atom.expr)))]

    def slots(self, atom: Template) -> frozenset[str]:
        return self._game.reads(atom.expr).difference(self._game.kinds)

    def is_mutable(self, atom: Template) -> bool:
        """Whether a step can change the value of an atom, or create an entity for it."""
        kinds = (sort.name for sort in atom.sorts if isinstance(sort, ir.KindType))
        return not self._written.isdisjoint([*self._game.reads(atom.expr), *kinds])

    def _within_limit(self, atoms: Iterable[Template], room: int) -> Iterator[Template]:
        for atom in atoms:
            self._budget.spend(60)
            instances = prod(map(self._size, atom.sorts))
            if atom not in self._seen and instances <= room:
                room -= instances
                self._seen.add(atom)
                yield atom
            if room < _TYPICAL_SIZE:
                return

    def _size(self, sort: Sort) -> int:
        return _TYPICAL_SIZE if isinstance(sort, ir.KindType) else len(self._program.domain(sort, self._program.blank))

    def _unquantified(self) -> Iterator[Template]:
        sorts = dict.fromkeys(sort for atom in self._direct for sort in atom.sorts)
        yield from (Template((sort, sort), _EQUALITY) for sort in sorts)
        yield from (atom for atom in self._direct if not self._has_quantifier(atom))

    def _quantified(self) -> Iterator[Template]:
        yield from (atom for atom in self._direct if self._has_quantifier(atom) and not _is_large(atom))
        for condition in self._conditions:
            yield from _refinements(condition, self._simple)
        yield from _simple_existentials(filter(self.is_mutable, self._simple))

    def _combined(self) -> Iterator[Template]:
        yield from self._numeric.sums()
        yield from _simple_existentials(self._simple)
        yield from filter(_is_large, self._conditions)
        yield from _joins(self._simple, negating=False)
        yield from (each for atom in self._comparisons for each in _existentials(atom))
        yield from _joins(self._simple, negating=True)

    @cached_property
    def _direct(self) -> list[Template]:
        """The atoms to which no quantifier has been added."""
        return [*self._simple, *self._numeric.signs(), *self._conditions, *self._numeric.bounds(), *self._comparisons]

    @cached_property
    def _comparisons(self) -> list[Template]:
        """Of two terms, each with placeholders of its own."""
        found: list[Template] = []
        for index, one in enumerate(self._terms):
            for other in self._terms[index:]:
                sorts = one.template.sorts + other.template.sorts
                if (one is not other or sorts) and len(sorts) <= _MOST_PLACEHOLDERS and self._comparable(one, other):
                    shifted = other.template.instantiate(
                        [*map(placeholder, range(len(sorts)))][len(one.template.sorts) :]
                    )
                    found += _compared(sorts, (one.template.expr, one.type), (shifted, other.type))
        return found

    def _has_quantifier(self, atom: Template) -> bool:
        """Whether an atom has a quantifier over entities. A total counts as a plain number."""
        nodes = descend([atom.expr, *self._game.called(atom.expr)])
        quantifiers = (node for node in nodes if isinstance(node, ir.Quant) and node.op not in ("count", "sum"))
        return any(isinstance(each.type, ir.KindType) for node in quantifiers for each in node.binders)

    def _is_term(self, mined: Typed) -> bool:
        """Whether a value is worth comparing with others. A constant is not, and neither is a product."""
        expr = mined.template.expr
        is_product = isinstance(expr, ir.Arith) and expr.op == "*"
        return mined.type != ir.BOOL and not is_product and bool(self._game.reads(expr))

    def _comparable(self, one: Typed, other: Typed) -> bool:
        first, second = plain(one.type), plain(other.type)
        if isinstance(first, ir.IntType) and isinstance(second, ir.IntType):
            return self._scales.alike(one.template.expr, other.template.expr)
        return first == second and first != ir.BOOL

    def _lookups(self, reads: Sequence[Typed]) -> list[Typed]:
        """Tables with numeric keys, read at stored numbers that belong together, as in `wall(hero.x, hero.y)`."""
        numbers = [each for each, type_ in reads if isinstance(type_, ir.IntType) and len(each.sorts) < 2]
        found = []
        for (sorts, read), type_ in reads:
            if isinstance(read, ir.Read) and sorts and all(isinstance(sort, ir.IntType) for sort in sorts):
                keys = [index for index, key in enumerate(read.keys) if isinstance(key, ir.Var)]
                options = ([it for it in numbers if self._scales.indexes(it.expr, read.slot, key)] for key in keys)
                for chosen in product(*options):
                    if len({each.sorts for each in chosen}) == 1 and len(set(chosen)) == len(chosen):
                        lookup = Template(sorts, read).instantiate([each.expr for each in chosen])
                        found.append(Typed(Template(chosen[0].sorts, lookup), type_))
        return found

    def _about_one(self, term: Template, type_: ir.Type) -> Iterator[Template]:
        (sorts, expr), inner = term, plain(type_)
        optional = isinstance(type_, ir.OptionalType)
        if optional:
            yield Template(sorts, ir.Compare("==", expr, ir.Lit(None, type_)))
        match inner:
            case ir.BoolType():
                yield Template(sorts, ir.Compare("==", expr, ir.Lit(True, type_))) if optional else term
            case ir.EnumType(name):
                members = self._game.enums[name].members
                yield from (Template(sorts, ir.Compare("==", expr, ir.Lit(each, type_))) for each in members)
                for member in () if optional else members[1:-2]:
                    bound = ir.Ordinal(ir.Lit(member, inner), name)
                    yield Template(sorts, ir.Compare("<=", ir.Ordinal(expr, name), bound))
            case ir.KindType():
                other = placeholder(len(sorts))
                yield Template((*sorts, inner), ir.Compare("==", expr, ir.Wrap(other) if optional else other))
            case ir.IntType() | ir.TextType():
                pass


_EQUALITY = ir.Compare("==", placeholder(0), placeholder(1))


def is_equality(atom: Template) -> bool:
    """Whether an atom says that two variables are equal."""
    return atom.expr == _EQUALITY


def _is_quantitative(node: ir.Node) -> bool:
    return isinstance(node, ir.Arith) or (isinstance(node, ir.Lit) and type(node.value) is int and node.value != 0)


def _nodes(term: Typed) -> int:
    return sum(1 for _ in descend(term.template.expr))


def _is_large(atom: Template) -> bool:
    return sum(isinstance(node, ir.Read | ir.Call | ir.Compare) for node in descend(atom.expr)) > _FEW_LEAVES


def _compared(sorts: tuple[Sort, ...], *terms: tuple[ir.Expr, ir.Type]) -> Iterator[Template]:
    sides = [(expr, isinstance(type_, ir.OptionalType), type_) for expr, type_ in terms]
    mixed = sides[0][1] != sides[1][1]
    yield Template(sorts, ir.Compare("==", *(ir.Wrap(it) if mixed and not maybe else it for it, maybe, _ in sides)))
    if isinstance(plain(terms[0][1]), ir.IntType):
        present = [ir.Compare("!=", expr, ir.Lit(None, type_)) for expr, maybe, type_ in sides if maybe]
        for left, right in permutations(ir.Unwrap(expr) if maybe else expr for expr, maybe, _ in sides):
            yield Template(sorts, joined("and", [*present, ir.Compare("<=", left, right)]))
            if len(sorts) < 2 and not present and ir.Read in (type(left), type(right)):
                successor = ir.Arith("+", right, ir.Lit(1, ir.INT))
                yield from (Template(sorts, ir.Compare(op, left, successor)) for op in ("==", "<="))


def _existentials(atom: Template, most: int = 2) -> Iterator[Template]:
    for count in range(1, most + 1):
        yield from (quantify("some", atom, bound) for bound in combinations(range(len(atom.sorts)), count))


def _simple_existentials(atoms: Iterable[Template]) -> Iterator[Template]:
    for atom in atoms:
        yield from _existentials(atom)
        yield from _existentials(Template(atom.sorts, negated(atom.expr)), most=1)


def _joins(simple: Sequence[Template], *, negating: bool) -> Iterator[Template]:
    """That one entity is in two relations or, if `negating`, in one and not in another."""
    relations = [each for each in simple if 0 < len(each.sorts) < 3]
    for one, other in permutations(relations, 2) if negating else combinations(relations, 2):
        for mine, theirs in product(range(len(one.sorts)), range(len(other.sorts))):
            if one.sorts[mine] == other.sorts[theirs]:
                rest = [sort for index, sort in enumerate(other.sorts) if index != theirs]
                indexes = (mine if index == theirs else len(one.sorts) for index in range(len(other.sorts)))
                second = other.instantiate([*map(placeholder, indexes)])
                both = joined("and", [one.expr, negated(second) if negating else second])
                yield quantify("some", Template((*one.sorts, *rest), both), [mine])


def _refinements(condition: Template, simple: Sequence[Template]) -> Iterator[Template]:
    """That a universal condition of the rules has a counterexample which meets one more literal.

    From "every member has voted" comes "some member has not voted, and has left", so that the vote can never pass.
    """
    quantifier = condition.expr
    if not isinstance(quantifier, ir.Quant) or quantifier.op not in ("all", "no") or quantifier.binders[1:]:
        return
    (bound,), body = quantifier.binders, negated(quantifier.body) if quantifier.op == "all" else quantifier.body
    parts = [each for each in conjoined(quantifier.where or ir.TRUE, body) if each != ir.TRUE]
    if len(parts) > 2 or any(isinstance(node, ir.Binder) for node in descend(parts)):
        return
    variables = [(ir.Var(bound.name), sort_of(bound)), *((placeholder(i), it) for i, it in enumerate(condition.sorts))]
    for atom in (atom for atom in simple if not any(isinstance(node, ir.Binder) for node in descend(atom.expr))):
        for values in product(*([each for each, own in variables if own == sort] for sort in atom.sorts)):
            if variables[0][0] in values and len(set(values)) == len(values):
                literals = [test := atom.instantiate(values), negated(test)]
                for literal in literals if set(literals).isdisjoint(parts) else ():
                    yield Template(condition.sorts, ir.Quant("some", (bound,), joined("and", [*parts, literal])))
