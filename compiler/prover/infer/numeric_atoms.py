"""Numeric templates over counters and totals: interval bounds, linear equations and three-term inequalities."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, product

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.comparable_numbers import Scales
from lorelaw.compiler.prover.infer.equations import AffineHull, indicator, is_indicator
from lorelaw.compiler.prover.infer.state_table import StateTable
from lorelaw.compiler.prover.infer.templates import Template, placeholder, quantify
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend

_SMALLEST_CONSTANTS = 7
_LARGEST_CONSTANTS = 2
_FEW_TERMS = 7
_MOST_CONDITIONS = 10
_COMPARISONS: tuple[ir.CompareOp, ...] = ("<=", ">=", "==")
_ZERO = ir.Lit(0, ir.INT)


class NumericAtoms:
    """Atoms about `numbers`, and about how many entities meet each of the `simple` atoms."""

    def __init__(
        self,
        game: Dependencies,
        scales: Scales,
        numbers: Sequence[Template],
        simple: Sequence[Template],
        table: StateTable,
        budget: Budget,
    ) -> None:
        self._game = game
        self._scales = scales
        self._numbers = numbers
        self._simple = simple
        self._table = table
        self._budget = budget
        self._hulls: dict[ir.Expr, list[AffineHull]] = {}

    def signs(self) -> Iterator[Template]:
        """That a number is not negative, which is the likeliest bound."""
        return (Template(sorts, ir.Compare(">=", expr, _ZERO)) for sorts, expr in self._numbers)

    def bounds(self) -> Iterator[Template]:
        """Comparisons of a number with the constants on its scale, and with the numeric keys that it is used as."""
        for sorts, expr in self._numbers:
            limits = (each for each in self._constants(expr) if each < self._reach(expr, each))
            for limit, op in product(limits, _COMPARISONS):
                yield Template(sorts, ir.Compare(op, expr, ir.Lit(limit, ir.INT)))
        keys = [(slot, index, key.type) for slot in self._game.rules.slots for index, key in enumerate(slot.keys)]
        for (sorts, expr), (slot, index, key) in product(self._numbers, keys):
            if isinstance(key, ir.IntType) and len(sorts) < 2 and self._scales.indexes(expr, slot.name, index):
                for op in _COMPARISONS:
                    yield Template((*sorts, key), ir.Compare(op, placeholder(len(sorts)), expr))

    def equations(self, *, conditional: bool) -> list[Template]:
        """Those that hold in all samples and, if `conditional`, those that hold in one phase of the game."""
        phases = [expr for sorts, expr in self._simple if not sorts][:_MOST_CONDITIONS] if conditional else []
        denied = [ir.Not(each) for each in phases if not isinstance(each, ir.Compare) or each.op == "=="]
        found: list[Template] = []
        for condition in [ir.TRUE, *phases, *denied] if self._numbers else ():
            if condition not in self._hulls:
                terms = [*self._numbers, *self._totals]
                terms = terms if condition is ir.TRUE else [each for each in terms if not is_indicator(each.expr)]
                scopes = dict.fromkeys(each.sorts for each in terms if len(each.sorts) < 2)
                self._hulls[condition] = [AffineHull(self._table, sorts, terms, condition) for sorts in scopes]
            found += (atom for hull in self._hulls[condition] for atom in hull.atoms(self._budget))
        return found

    def sums(self) -> Iterator[Template]:
        """A sum of two numbers against a third or a constant, and a counter against a total."""
        for sorts in dict.fromkeys(each.sorts for each in self._numbers if len(each.sorts) < 2):
            terms = [each for each in self._numbers if each.sorts in ((), sorts)][:_FEW_TERMS]
            totals = [each for each in self._totals if each.sorts in ((), sorts)][:_FEW_TERMS]
            counters = [each for each in terms if isinstance(each.expr, ir.Read)]
            pairs = [([one], total) for one, total in product(counters, totals)]
            for one, other in combinations(terms, 2):
                if self._scales.alike(one.expr, other.expr):
                    wholes = [it for it in terms if it not in (one, other) and self._scales.alike(it.expr, one.expr)]
                    wholes += totals if one in counters and other in counters else []
                    wholes += (Template((), ir.Lit(each, ir.INT)) for each in self._constants(one.expr) if each)
                    pairs += (([one, other], whole) for whole in wholes)
            for parts, whole in pairs:
                if any(each.sorts == sorts for each in (*parts, whole)):
                    total = ir.Arith("+", parts[0].expr, parts[1].expr) if parts[1:] else parts[0].expr
                    yield from (Template(sorts, ir.Compare(op, total, whole.expr)) for op in ("<=", ">="))

    @cached_property
    def _totals(self) -> list[Template]:
        """Counts and sums over one or two placeholders, and conditions as 0 or 1."""
        found: list[Template] = []
        cases: list[tuple[ir.QuantOp, Template]] = [("count", each) for each in self._simple]
        cases += [("sum", each) for each in self._numbers if isinstance(each.expr, ir.Read)]
        for op, each in cases:
            if not each.sorts and op == "count":
                found.append(Template((), indicator(each.expr)))
            found += (quantify(op, each, [index]) for index in range(len(each.sorts)) if len(each.sorts) < 3)
            found += [quantify(op, each, [0, 1])] if len(each.sorts) == 2 else []
        kinds = dict.fromkeys(sort for _, each in cases for sort in each.sorts if isinstance(sort, ir.KindType))
        found += (quantify("count", Template((kind,), ir.TRUE), [0]) for kind in kinds)
        return sorted(found, key=lambda each: is_indicator(each.expr))

    def _constants(self, number: ir.Expr) -> list[int]:
        constants = self._scales.constants(number)
        return constants[:_SMALLEST_CONSTANTS] + constants[_SMALLEST_CONSTANTS:][-_LARGEST_CONSTANTS:]

    def _reach(self, number: ir.Expr, limit: int) -> int:
        """The most entities that a count can meet in a sample. That it stays below more than those is no evidence."""
        nodes = descend([number, *self._game.called(number)])
        counted = [
            it.type for node in nodes if isinstance(node, ir.Quant) and node.op == "count" for it in node.binders
        ]
        return max((len(self._table.present(it)) for it in counted if isinstance(it, ir.KindType)), default=limit + 1)
