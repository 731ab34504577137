"""Proof obligations: the queries whose `unsat` a check relied on, kept so that another solver can be asked."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.contracts import ir

_Problem = TypeVar("_Problem")


class Subject(NamedTuple):
    """What a query is about, for people to read. It has no effect on a proof."""

    claim: str
    """The claim's id, or nothing for a lemma of the prover's own and for a query that only decides a warning."""
    rule: str
    """The rule's name, or nothing if no step is taken."""
    detail: str = ""
    """What tells apart several queries about one claim and rule."""


class Obligation(NamedTuple, Generic[_Problem]):
    """One query that has no model. Obligations with the same `key` ask the same."""

    subject: Subject
    test: ir.Expr | None
    """The condition that it shows, if the rule language can state it."""
    assumed: tuple[Goal, ...]
    key: tuple[bytes, frozenset[bytes]]
    pose: Callable[[], _Problem]
    """Builds the terms that several obligations have in common."""
    assertions: Callable[[_Problem], list[Term]]
    """Builds the query. It is empty if the counterexample simplifies to `false`, so that no solver was asked."""
