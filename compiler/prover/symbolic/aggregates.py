"""The symbols for sums, counts and shuffles over any number of entities. `counting.py` gives them meaning."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Symbol, Term
from lorelaw.compiler.prover.symbolic.values import Described, Interval
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, kinds_of, rewrite


class Total(Symbol):
    """For each value of `params`, the sum of `summand` over `variables`. It is zero at all but finitely many."""

    def __init__(self, source: ir.Quant, params: Sequence[Term], variables: Sequence[Term], summand: Term) -> None:
        super().__init__([param.sort for param in params], t.INT)
        self.source = source
        self.params = tuple(params)
        self.variables = tuple(variables)
        self.summand = summand
        self.over = tuple(each.sort for each in variables)
        self.span: Interval | None = None
        """The range that its one variable runs through, in terms of `params`."""
        self.limits: Sequence[int] = ()
        """Numbers that may bound the summand. They are guesses."""

    @property
    def is_count(self) -> bool:
        return self.source.op == "count"

    def at(self, args: Sequence[Term], point: Sequence[Term]) -> Term:
        return t.substitute(self.summand, dict(zip((*self.params, *self.variables), (*args, *point), strict=True)))


class Permutation(Symbol):
    """A bijection from `candidates`, of which there are `size`, to the integers from 1 to `size`."""

    def __init__(self, candidates: Described, size: Term) -> None:
        super().__init__([candidates.sort], t.INT)
        self.candidates = candidates
        self.size = size


def nameless(quant: ir.Quant) -> ir.Quant:
    """`quant` with its variables numbered in order of first mention.

    Totals that come to the same are taken for one function, so this must keep their meaning. It does because no two
    names get one number, and the free variables keep their order, which is that of the arguments.
    """
    names = dict.fromkeys(node.name for node in descend(quant) if isinstance(node, ir.Var | ir.Binder))
    numbers = {name: str(number) for number, name in enumerate(names)}
    return rewrite(
        quant, lambda node: replace(node, name=numbers[node.name]) if isinstance(node, ir.Var | ir.Binder) else node
    )


def totals_in(game: Dependencies, *roots: ir.Node) -> frozenset[ir.Quant]:
    """The `source` of each total that some parts of the rules write or call."""
    return frozenset(map(nameless, _written_totals(game, roots)))


def counted_kinds(game: Dependencies, *roots: ir.Node) -> set[str]:
    """The kinds that those totals range over."""
    return {kind for total in _written_totals(game, roots) for kind in kinds_of(total.binders)}


def _written_totals(game: Dependencies, roots: Sequence[ir.Node]) -> Iterator[ir.Quant]:
    nodes = descend([*roots, *(definition for root in roots for definition in game.called(root))])
    return (it for it in nodes if isinstance(it, ir.Quant) and it.op in ("count", "sum"))
