"""Proof obligations as standalone SMT-LIB 2.6 scripts, so that another solver can confirm a check."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from lorelaw import __version__
from lorelaw.compiler.printer import Printer
from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.obligation_log import Obligation, Subject
from lorelaw.compiler.prover.report import Report
from lorelaw.compiler.prover.smt.script import standalone
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.contracts import ir
from lorelaw.contracts.errors import printable

_LONGEST_COMMENT = 2000


class SmtScript(NamedTuple):
    """The text of one obligation. `subject` names its claim, its rule and, where there are several, its case."""

    subject: tuple[str, ...]
    text: str


def heading(game: str) -> str:
    """The first line of each of a game's scripts."""
    return f"; A lorelaw proof obligation of the game {printable(game, _LONGEST_COMMENT)}\n"


def smt_scripts(context: CheckContext, report: Report) -> list[SmtScript]:
    """A script for each obligation that the verdicts of `report` rest on, in order of claim and rule."""
    assert context.obligations is not None
    helpers = {helper.claim.test: helper.claim.id for helper in report.helpers}
    text = cache(Printer(context.game.rules).text)

    def name(claim: str, test: ir.Expr | None) -> str:
        return claim or (helpers.get(test, "") if test else "")

    def assumption(fact: Goal) -> str:
        # A `sought` fact is the opposite of the claim whose id it has.
        return text(fact.test) if fact.sought else name(fact.id, fact.test) or text(fact.test)

    def script(obligation: Obligation[Any], assertions: Sequence[Term]) -> SmtScript:
        subject = obligation.subject._replace(claim=name(obligation.subject.claim, obligation.test))
        lines = [
            *_describe(subject),
            *([f"To show: {text(obligation.test)}"] if obligation.test else []),
            *(f"Assumes: {assumption(fact)}" for fact in obligation.assumed),
        ]
        comments = "".join(f"; {printable(line, _LONGEST_COMMENT)}\n" for line in lines)
        parts = (subject.claim or "lemma", subject.rule or "no-step", subject.detail)
        return SmtScript(tuple(filter(None, parts)), heading(report.game) + comments + standalone(assertions))

    def scripts(group: Sequence[Obligation[Any]]) -> list[SmtScript]:
        problem = group[0].pose()
        return [script(each, assertions) for each in group if (assertions := each.assertions(problem))]

    groups: dict[object, list[Obligation[Any]]] = {}
    for obligation in _needed(context.obligations, report):
        groups.setdefault(obligation.pose, []).append(obligation)
    return sorted(each for some in context.map("writing obligations", scripts, groups.values()) for each in some)


def _describe(subject: Subject) -> Iterator[str]:
    yield f"Written by lorelaw {__version__}. It asserts a counterexample, so the expected answer is unsat."
    yield f"Claim: {subject.claim or 'none (a lemma that another obligation assumes)'}"
    yield f"Rule: {subject.rule or 'none (no step is taken)'}"
    if subject.detail:
        yield f"Case: {subject.detail}"


def _needed(obligations: Sequence[Obligation[Any]], report: Report) -> list[Obligation[Any]]:
    """Those of the claims that a proof decided and of the helpers, and those of every lemma that they lead to."""
    # A story or a leak is confirmed by playing it, and needs no solver.
    unproven = {each.id for each in report.findings if each.verdict == "unproved" or each.story or each.evidence}
    needed: list[Obligation[Any]] = []
    lemmas: dict[ir.Expr, list[Obligation[Any]]] = {}
    for each in {(each.subject, each.key): each for each in obligations}.values():
        if each.test and not each.subject.claim:
            lemmas.setdefault(each.test, []).append(each)
        elif each.subject.claim and each.subject.claim not in unproven:
            needed.append(each)
    for helper in report.helpers:
        needed += lemmas.pop(helper.claim.test, [])
    seen: set[Goal] = set()
    for each in needed:  # The list grows as lemmas are found.
        for fact in (fact for fact in each.assumed if fact not in seen):
            seen.add(fact)
            needed += lemmas.pop(fact.test, [])
    return needed
