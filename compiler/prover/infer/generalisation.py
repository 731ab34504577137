"""Generalisation of a clause: stronger versions of it, for as long as the samples allow. Each spares later CTIs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from lorelaw.compiler.prover.infer.clauses import MOST_VARIABLES, Clause, Literal, variables_of
from lorelaw.compiler.prover.infer.templates import Template
from lorelaw.compiler.prover.infer.truth_table import TruthTable
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program


def generalised(
    clause: Clause, program: Program, tables: Sequence[TruthTable], holds: Callable[[Clause], bool]
) -> Clause:
    """A clause that implies `clause`, and still `holds`."""
    for index in range(len(clause)):
        for place in range(len(clause[index].variables)):
            clause = next(filter(holds, _with_new_variable(clause, index, place)), clause)
    for index in range(len(clause)):
        clause = next(filter(holds, _with_more_values(clause, index, program, tables, holds)), clause)
    return clause


def _with_new_variable(clause: Clause, index: int, place: int) -> Iterator[Clause]:
    """The clause with a variable of its own for one occurrence of a shared variable."""
    used, literal = variables_of(clause), clause[index]
    fresh = (literal.variables[place][0], 1 + max(number for _, number in used))
    variables = (*literal.variables[:place], fresh, *literal.variables[place + 1 :])
    stronger = _replaced(clause, index, literal._replace(variables=variables))
    if len(used) < len(variables_of(stronger)) <= MOST_VARIABLES:
        yield stronger


def _with_more_values(
    clause: Clause, index: int, program: Program, tables: Sequence[TruthTable], holds: Callable[[Clause], bool]
) -> Iterator[Clause]:
    """The clause with a premise `term == constant` widened to a half line of numbers, or to a set of members."""
    (sorts, expr), variables, positive = clause[index]

    def assuming(premise: ir.Expr) -> Clause:
        return _replaced(clause, index, Literal(Template(sorts, premise), variables, False))

    match expr:
        case ir.Compare("==", term, ir.Lit(_, ir.IntType()) as constant) if not positive:
            yield from (assuming(ir.Compare(op, term, constant)) for op in (">=", "<="))
        case ir.Compare("==", term, ir.Lit(_, ir.EnumType(name) as type_)) if not positive:
            members = [ir.Lit(each, type_) for each in program.enums[name].members]
            tests = {each: ir.Compare("==", term, each) for each in members}
            # That a member never occurs in the samples is no evidence about it.
            sampled = [each for each, test in tests.items() if test == expr or _occurs(Template(sorts, test), tables)]
            excluded = [each for each in sampled if holds(assuming(tests[each]))]
            others = tuple(each for each in members if each not in excluded)
            if len(others) == 1 < len(excluded):
                yield _replaced(clause, index, Literal(Template(sorts, tests[others[0]]), variables, True))
            elif others and len(others) < len(excluded):
                allowed = Template(sorts, ir.Member(term, ir.SetOf(others, type_)))
                yield _replaced(clause, index, Literal(allowed, variables, True))
            elif len(excluded) > 1:
                yield assuming(ir.Member(term, ir.SetOf(tuple(excluded), type_)))
        case _:
            pass


def _occurs(test: Template, tables: Sequence[TruthTable]) -> bool:
    for table in tables:
        for entities in product(*(enumerate(table.present(sort)) for sort in test.sorts)):
            mask = table.masks(test)[tuple(position for position, _ in entities)]
            for _, present in entities:
                mask &= present
            if mask:
                return True
    return False


def _replaced(clause: Clause, index: int, literal: Literal) -> Clause:
    return (*clause[:index], literal, *clause[index + 1 :])
