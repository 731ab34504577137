"""The one place where something becomes proved: z3 finds no counterexample among worlds of any size."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from lorelaw.compiler.prover.desk import Desk
from lorelaw.compiler.prover.game import Game
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt.solver import Answer, solver
from lorelaw.compiler.prover.smt.terms import FALSE, Term
from lorelaw.compiler.prover.symbolic.totals import theorems
from lorelaw.compiler.prover.symbolic.universe import Universe

_QUICK = 400_000
_PATIENT = 3_000_000
_SECOND_TRIES: tuple[Mapping[str, str], ...] = (
    {"smt.ematching": "false"},
    {"smt.mbqi": "false"},
    {"smt.random_seed": "7"},
)


@dataclass(frozen=True)
class Problem:
    """A search for a counterexample, to which any number of facts can be added."""

    counterexample: Term
    assume: Callable[[Goal], Term]
    background: Callable[[frozenset[str]], Term]
    """What is true of some places by construction."""
    points: Sequence[Term] = ()

    def terms(self, game: Game, places: frozenset[str], facts: Sequence[Goal]) -> list[Term]:
        mentioned = places.union(*(game.reads(fact.test) for fact in facts))
        return [self.counterexample, self.background(mentioned), *map(self.assume, facts)]


Pose = Callable[[Universe], Problem]


def fingerprint(*parts: bytes | str) -> bytes:
    return hashlib.sha256(repr(parts).encode()).digest()[:20]


class Premises:
    """Facts that questions may assume. Each question is tried first with those that bear on it most."""

    def __init__(self, desk: Desk, facts: Iterable[Goal]) -> None:
        self._desk = desk
        self.facts = list(facts)
        game = desk.game
        self._slots = {fact: game.reads(fact.test).difference(game.kinds) for fact in self.facts}
        self._hashes = {fact: fingerprint(fact.form, game.digest(fact.test)) for fact in self.facts}
        self._all = frozenset(self._hashes.values())

    def recall(self, question: bytes) -> bool | None:
        return self._desk.memory.recall(question, self._all)

    def prove(self, questions: Sequence[bytes], places: frozenset[str], pose: Pose, *, thorough: bool) -> bool:
        """Whether a problem about `places` has no counterexample. That answers each of `questions`.

        Only a `thorough` attempt uses every fact and more than a moment of the solver's time.
        """
        within = [fact for fact in self.facts if self._slots[fact] <= places]
        near = [fact for fact in self.facts if not self._slots[fact] or not self._slots[fact].isdisjoint(places)]
        tiers = [within, near, self.facts] if thorough else [within, near]
        tiers = [tier for index, tier in enumerate(tiers) if not index or len(tier) > len(tiers[index - 1])]
        used = self._sufficient(tiers, places, pose, thorough)
        if used is not None or len(questions) == 1:
            given = self._all if used is None else frozenset(self._hashes[fact] for fact in used)
            for question in questions:
                self._desk.memory.learn(question, given, used is not None)
        return used is not None

    def _sufficient(
        self, tiers: Sequence[Sequence[Goal]], places: frozenset[str], pose: Pose, thorough: bool
    ) -> Sequence[Goal] | None:
        game = self._desk.game
        problem = pose(Universe(game))
        if problem.counterexample is FALSE:
            return ()
        undecided: list[tuple[Sequence[Goal], list[Term]]] = []
        for tier in tiers:
            terms = problem.terms(game, places, tier)
            terms += theorems(terms, problem.points)
            answer = self._ask(terms, _QUICK)
            if answer == "unsat":
                return tier
            undecided = [] if answer == "sat" else [*undecided, (tier, terms)]
        if not (thorough and undecided):
            return None
        # z3 is poor at finding infinite counterexamples, so look for a small one before spending more on a proof.
        small = pose(Universe(game, dict.fromkeys(game.kinds, 3)))
        if self._ask(small.terms(game, places, tiers[-1]), _PATIENT) == "sat":
            return None
        tries = ((tier, terms, options) for options in _SECOND_TRIES for tier, terms in undecided)
        return next((tier for tier, terms, options in tries if self._ask(terms, _PATIENT, options) == "unsat"), None)

    def _ask(self, terms: Sequence[Term], effort: int, options: Mapping[str, str] | None = None) -> Answer:
        with solver(self._desk.processes, options) as z3:
            z3.add(*terms)
            return z3.check(effort)
