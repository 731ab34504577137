"""Discharging proof obligations: a claim is proved when z3 finds no counterexample in worlds of any size."""

import hashlib
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cache, partial
from itertools import islice, product
from typing import NamedTuple, TypeVar

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.loop_invariants import Houdini
from lorelaw.compiler.prover.proofs.obligation_log import Obligation, Subject
from lorelaw.compiler.prover.proofs.problem import Problem
from lorelaw.compiler.prover.proofs.small_counterexamples import SmallCounterexamples
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import Answer, Solver, solver
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.counting import Mentions
from lorelaw.compiler.prover.symbolic.universe import Room, Universe

_QUICK = 300_000
_FIRM = 1_500_000
_FIRM_TRIES = 4
"""How many queries about one case may use up that much effort."""
_PATIENT = 4_000_000
_USUAL_SIZE = 16_000
_QUICK_WAY = {"auto_config": "false", "smt.arith.solver": "2", "smt.case_split": "3", "smt.qi.eager_threshold": "2.0"}
"""Splits on the formula's structure and follows references only two deep, which is all that most proofs need."""
_OTHER_WAYS: tuple[Mapping[str, str], ...] = ({}, {"smt.ematching": "false"}, {"smt.mbqi": "false"})
_Case = TypeVar("_Case", bound=Hashable)


class Question(NamedTuple):
    """A hash of all that a case depends on, apart from facts, and the places that it is about."""

    key: bytes
    places: frozenset[str]
    subject: Subject
    has_loops: bool
    """Whether its rule has a sequential loop."""
    room: Room = ()
    """The limits on its worlds, which its key covers. Questions that are asked together have the same."""


def fingerprint(*parts: bytes | str | bool) -> bytes:
    return hashlib.sha256(repr(parts).encode()).digest()[:20]


def proof_solver(context: CheckContext, *, thorough: bool) -> AbstractContextManager[Solver]:
    return solver(context.processes, {} if thorough else _QUICK_WAY, linear=not thorough)


class Premises:
    """Facts that questions may assume. Each question is tried first with those that bear on it most."""

    def __init__(self, context: CheckContext, facts: Iterable[Goal]) -> None:
        self._context = context
        self.known = list(facts)
        self._facts = [fact for fact in self.known if fact.form != "rest"]
        game = context.game
        self._slots = {fact: game.reads(fact.test).difference(game.kinds) for fact in self._facts}
        # With a fact, a proof of secrecy also assumes that what the fact reads looks alike.
        self._hashes = {
            fact: fingerprint(fact.form, game.digest(fact.test), game.look_digest(game.reads(fact.test)))
            for fact in self._facts
        }
        self._all = frozenset(self._hashes.values())

    def unproved(
        self,
        questions: Mapping[_Case, Question],
        pose: Callable[[Universe], Problem[_Case]],
        *,
        thorough: bool,
        shared: Solver | None = None,
    ) -> list[_Case]:
        """The cases that are not shown to be without a counterexample.

        Only a `thorough` attempt uses every fact and more than a moment of the solver's time. Problems that have terms
        in common can be given one `shared` solver from `proof_solver`.
        """
        proof_cache = self._context.proof_cache
        # A proof stands however it was found, but a failure must not stand in for one that had more effort.
        effort = b"?" if not thorough else b"!" if self._context.is_patient else b"~"
        failures = {case: question.key + effort for case, question in questions.items()}
        known = {
            case: proof_cache.recall(question.key, self._all)
            or proof_cache.recall(failures[case], self._tried(question, thorough))
            for case, question in questions.items()
        }
        if fresh := {case: questions[case] for case, answer in known.items() if answer is None}:
            for case, used in self._attempt(fresh, pose, thorough, shared):
                if used is None:
                    proof_cache.learn(failures[case], self._tried(questions[case], thorough), False)
                else:
                    proof_cache.learn(questions[case].key, frozenset(self._hashes[fact] for fact in used), True)
                known[case] = used is not None
        if self._context.obligations is not None:
            proved = {case: question for case, question in questions.items() if known[case]}
            self._context.obligations.extend(list(self._obligations(proved, pose)))
        return [case for case, holds in known.items() if not holds]

    def _tried(self, question: Question, thorough: bool) -> frozenset[bytes]:
        """The facts that an attempt uses. Others cannot mend its failure."""
        if thorough or question.has_loops:
            return self._all
        return frozenset(self._hashes[fact] for fact in self._near(question.places))

    def _near(self, places: frozenset[str]) -> list[Goal]:
        return [fact for fact in self._facts if not self._slots[fact] or not self._slots[fact].isdisjoint(places)]

    def _obligations(
        self, questions: Mapping[_Case, Question], pose: Callable[[Universe], Problem[_Case]]
    ) -> Iterator[Obligation[Problem[_Case]]]:
        """The query behind each proved case, whether z3 or the cache answered. Its terms are built only on demand."""

        def posed() -> Problem[_Case]:
            return self._posed(pose, questions.values(), alone=True, unrolled=True)

        def assertions(case: _Case, facts: Sequence[Goal], problem: Problem[_Case]) -> list[Term]:
            trivial = problem.counterexample(case) is t.FALSE
            return [] if trivial else problem.terms([case], questions[case].places, facts)

        for case, question in questions.items():
            given = self._context.proof_cache.premises(question.key, self._all)
            facts = tuple(fact for fact in self._facts if self._hashes[fact] in given)
            test = case.test if isinstance(case, Goal) and case.form in ("invariant", "step", "turn") else None
            yield Obligation(
                question.subject, test, facts, (question.key, given), posed, partial(assertions, case, facts)
            )

    def _attempt(
        self,
        cases: Mapping[_Case, Question],
        pose: Callable[[Universe], Problem[_Case]],
        thorough: bool,
        shared: Solver | None,
    ) -> Iterator[tuple[_Case, Sequence[Goal] | None]]:
        """Each case with the facts that prove it, or None."""
        left = dict(cases)
        # An invariant is the cheaper proof of a short loop, but only unrolling is exact.
        for unrolled in (False, True):
            problem = self._posed(pose, left.values(), unrolled=unrolled)
            small = SmallCounterexamples(self._context, pose, problem.about)
            with nullcontext(shared) if shared else proof_solver(self._context, thorough=thorough) as z3:
                for case, question in list(left.items()):
                    if (used := self._prove(z3, problem, small, case, question, thorough)) is not None:
                        del left[case]
                        yield case, used
            if not (left and thorough and problem.universe.loops.could_unroll):
                break
        yield from ((case, None) for case in left)

    def _prove(
        self,
        z3: Solver,
        problem: Problem[_Case],
        small: SmallCounterexamples[_Case],
        case: _Case,
        question: Question,
        thorough: bool,
    ) -> Sequence[Goal] | None:
        places = question.places
        if problem.counterexample(case) is t.FALSE:
            return self._facts if problem.universe.loops.sites else ()  # Loop invariants rest on all the facts.
        tiers = [self._facts] if problem.universe.loops.sites else self._tiers(places, thorough)
        hopeless = cache(partial(small.at_a_glance, case, places, tiers[-1]))
        used, undecided = self._first_sufficient(z3, problem, case, places, tiers, thorough, hopeless)
        retries = thorough and undecided and not question.room
        return self._retry_harder(problem, small, case, question, undecided) if retries else used

    def _first_sufficient(
        self,
        z3: Solver,
        problem: Problem[_Case],
        case: _Case,
        places: frozenset[str],
        tiers: Sequence[Sequence[Goal]],
        thorough: bool,
        hopeless: Callable[[], bool],
    ) -> tuple[Sequence[Goal] | None, list[Sequence[Goal]]]:
        """The first tier that proves a case; or else None, and the tiers of which z3 could not say."""
        search = problem.search([case])
        about = [*problem.about, case.test] if isinstance(case, Goal) else problem.about
        counts = bool(problem.universe.totals and Mentions([problem.counterexample(case)]).totals)
        answers: list[Answer] = ["unknown"] * len(tiers)
        postponed: list[tuple[int, Iterator[list[Term]]]] = []
        fullest_light: list[Term] = []
        firm_tries = _FIRM_TRIES if thorough else 0

        def proves(index: int, terms: Sequence[Term]) -> bool:
            nonlocal firm_tries
            seek_model = thorough or index == len(tiers) - 1
            answers[index] = z3.check_apart(_FIRM if firm_tries > 0 else _QUICK, terms, seek_model=seek_model)
            firm_tries -= answers[index] == "unknown"
            return answers[index] == "unsat"

        for index, tier in enumerate(tiers):
            light, heavy = problem.staged_queries(search, places, tier, about)
            # The theorems of counting can wait for the last tier, unless the case itself counts.
            whole = counts or tier is tiers[-1]
            postponed += [(index, heavy)] if whole else []
            for fullest_light in islice(light, None if whole else 1):
                if proves(index, fullest_light):
                    return tier, []
                if thorough and answers[index] == "unknown" and hopeless():
                    return None, []
        # A claim is worth more effort at once, since others lean on it and a failure costs every heavy query.
        persists = answers[-1] == "unknown" and (thorough or (isinstance(case, Goal) and bool(case.id)))
        if (persists or problem.counts(search, places, tiers[-1])) and hopeless():
            return None, []
        if persists:
            with proof_solver(self._context, thorough=True) as patient:
                if patient.check_apart(_PATIENT, fullest_light) == "unsat":
                    return tiers[-1], []
        for index, heavy in postponed:
            if any(proves(index, terms) for terms in heavy):
                return tiers[index], []
        last_sat = max((index for index, answer in enumerate(answers) if answer == "sat"), default=-1)
        return None, list(tiers[last_sat + 1 :])

    def _posed(
        self,
        pose: Callable[[Universe], Problem[_Case]],
        questions: Collection[Question],
        *,
        alone: bool = False,
        unrolled: bool = False,
    ) -> Problem[_Case]:
        """A problem. If its queries must stand `alone`, each also proves the invariants of its loops."""
        context, places = self._context, frozenset[str]().union(*(each.places for each in questions))
        if not any(each.has_loops for each in questions):
            return pose(Universe(context.game, room=next(iter(questions)).room)).remembering()
        problem = Houdini(context, places, self._facts, unrolled).pose(
            lambda it: pose(it).remembering(), verified=not alone
        )
        return replace(problem, places=places) if problem.universe.loops.sites else problem

    def _tiers(self, places: frozenset[str], thorough: bool) -> list[list[Goal]]:
        within = [fact for fact in self._facts if self._slots[fact] <= places]
        tiers = [within, self._near(places), *([self._facts] if thorough else [])]
        return [tier for index, tier in enumerate(tiers) if not index or len(tier) > len(tiers[index - 1])]

    def _retry_harder(
        self,
        problem: Problem[_Case],
        small: SmallCounterexamples[_Case],
        case: _Case,
        question: Question,
        tiers: Sequence[Sequence[Goal]],
    ) -> Sequence[Goal] | None:
        """Tries harder where z3 could not decide."""
        places, context = question.places, self._context

        def answer(terms: Sequence[Term], effort: int, options: Mapping[str, str]) -> Answer:
            with solver(context.processes, options) as z3:
                z3.add(*terms)
                # A unit of effort takes longer in a large query.
                return z3.check(max(_QUICK, min(effort, effort * _USUAL_SIZE // z3.size)))

        def sufficient(tries: Iterable[tuple[Mapping[str, str], Sequence[Goal]]], effort: int) -> Sequence[Goal] | None:
            found = (tier for way, tier in tries if answer(problem.terms([case], places, tier), effort, way) == "unsat")
            return next(found, None)

        if (used := sufficient(product(_OTHER_WAYS, tiers[:1]), _QUICK)) is not None:
            return used
        if isinstance(case, Goal) and not case.id and Mentions([problem.counterexample(case)]).totals:
            return None  # A guess about totals that is still in doubt is nearly always false.
        # z3 is poor at finding infinite counterexamples, so look for a small one before spending more on a proof.
        if not context.is_patient or small.on_a_closer_look(case, places, tiers[-1]):
            return None
        if (used := sufficient(product(_OTHER_WAYS, tiers), _PATIENT)) is None:
            context.fruitless.append(question.subject)
        return used
