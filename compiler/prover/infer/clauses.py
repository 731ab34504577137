"""Universally quantified clauses, and model checking of a clause against sampled states by backtracking."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.templates import Positions, Sort, Template, selector
from lorelaw.compiler.prover.infer.truth_table import Masks, TruthTable

MOST_VARIABLES = 6

Variable = tuple[Sort, int]
"""A sort, and a number to tell its variables apart."""


class Literal(NamedTuple):
    """An atom or its negation, with a variable for each placeholder."""

    atom: Template
    variables: tuple[Variable, ...]
    positive: bool


Clause = tuple[Literal, ...]


def variables_of(clause: Sequence[Literal]) -> list[Variable]:
    return list(dict.fromkeys(variable for literal in clause for variable in literal.variables))


def violation(table: TruthTable, clause: Sequence[Literal], budget: Budget) -> tuple[int, dict[Variable, int]] | None:
    """An assignment under which a clause fails in some states, with the mask of those states."""
    variables = variables_of(sorted(clause, key=lambda literal: (literal.positive, len(literal.variables))))
    present = [table.present(sort) for sort, _ in variables]
    # A literal is tested as soon as its last variable is assigned.
    tests: list[list[tuple[Masks, Callable[[Sequence[int]], Positions]]]] = [[] for _ in range(len(variables) + 1)]
    for literal in clause:
        indexes = [variables.index(each) for each in literal.variables]
        tests[max(indexes, default=-1) + 1].append((table.masks(literal.atom, not literal.positive), selector(indexes)))
    assigned, visited = [0] * len(variables), 0

    def failing(depth: int, mask: int) -> int:
        nonlocal visited
        visited += 1
        for false, select in tests[depth]:
            if not (mask := mask & false[select(assigned)]):
                return 0
        if depth == len(variables):
            return mask
        for assigned[depth], there in enumerate(present[depth]):  # noqa: B020
            if (narrowed := mask & there) and (found := failing(depth + 1, narrowed)):
                return found
        return 0

    found = failing(0, table.everywhere)
    budget.spend(25 + visited * table.weight)
    return (found, dict(zip(variables, assigned, strict=True))) if found else None
