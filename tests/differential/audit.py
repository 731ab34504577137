"""That a remembered proof is a proof of the very formula that it is used for.

Few edits turn a true claim false, so verdicts seldom show that a key leaves something out. The formula always does.
"""

import zlib

from lorelaw.compiler.prover.context import open_context
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proof_cache import ProofCache
from lorelaw.compiler.prover.proofs.goals import Goal, invariants, safety_goals, sought_goals
from lorelaw.compiler.prover.proofs.induction import failures, true_at_start
from lorelaw.compiler.prover.proofs.obligations import Premises
from lorelaw.compiler.prover.proofs.secrecy import leaks
from lorelaw.compiler.prover.proofs.termination import nonterminating
from lorelaw.compiler.prover.proofs.turn_claims import unproved_turn_claims
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.symbolic.aggregates import Total
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.compiler.prover.verdicts.machines import transitions


class Audit:
    """Watches every proof. `stale` describes those that were used for another formula than their own."""

    def __init__(self, monkeypatch):
        self.stale = []
        self.reused = 0
        self._formulas = {}
        ask = Premises.unproved

        def unproved(premises, questions, pose, **options):
            failed = ask(premises, questions, pose, **options)
            for case in (case for case in questions if case not in failed and premises._context.proof_cache._path):
                self._see(premises, pose, case, questions[case])
            return failed

        monkeypatch.setattr(Premises, "unproved", unproved)

    def _see(self, premises, pose, case, question):
        game, given = premises._context.game, premises._context.proof_cache._answers[question.key, True]
        by_hash = {digest: fact for fact, digest in premises._hashes.items()}
        if not given <= by_hash.keys():  # Another thread has since proved it from other facts.
            return
        facts = [by_hash[digest] for digest in sorted(given)]
        universe = Universe(game)
        universe.texts = _Texts()
        problem = pose(universe)
        places = sorted(question.places.union(*(game.reads(fact.test) for fact in facts)))
        background = (each for each in map(problem.background, places) if each is not t.TRUE)
        formula = _shape([problem.setting, problem.counterexample(case), *background, *map(problem.assume, facts)])
        self.reused += (question.key, given) in self._formulas
        if self._formulas.setdefault((question.key, given), formula) != formula:
            self.stale.append(f"{getattr(case, 'id', case)!r}, which is about {sorted(question.places)}")


def grant_everything(monkeypatch):
    """Takes the place of z3, so that false claims have proofs to audit too, and cost no time."""

    def attempt(premises, cases, pose, thorough, _):
        for case, (_, places, *_) in cases.items():
            # A turn claim that follows at once would leave the questions about each phase of a turn unasked.
            held_back = isinstance(case, Goal) and case.form == "turn" and case.id
            tiers = premises._tiers(places, thorough)
            yield case, None if held_back else tiers[len(places) % len(tiers)][:3]

    monkeypatch.setattr(Premises, "_attempt", attempt)


def ask_everything(rules):
    """Asks each sort of question that a check does, with the stored memory, and looks for no story."""
    game = Dependencies(rules)
    facts = invariants(game.claims("invariant"))
    with open_context(game, ProofCache(rules.name)) as context:
        true_at_start(context, invariants(game.claims("possible")))
        failures(context, [*safety_goals(game), *sought_goals(game)], facts)
        unproved_turn_claims(context, [Goal(claim.id, "turn", claim.test) for claim in game.claims("turn")[:1]], facts)
        nonterminating(context, facts)
        transitions(context, facts, [])
        for rule in game.steps:
            leaks(context, Premises(context, facts), rule)
    context.proof_cache.save(whole=False)


class _Texts(dict):
    """Numbers a text by what it says, and not by which others the rules mention before it."""

    def setdefault(self, text, _):
        return zlib.crc32(text.encode())


def _shape(roots):
    """A hash of some terms that is the same for any copy of them."""
    numbers, shapes = {t.BOOL: "Bool", t.INT: "Int"}, {}

    def number(unnamed):
        return numbers.setdefault(unnamed, len(numbers))

    def shape(term):
        if term not in shapes:
            match term.data:
                case Total() as total:
                    data = number(total), *map(shape, (*total.params, *total.variables, total.summand))
                case t.Symbol():
                    data = number(term.data)
                case tuple():
                    data = tuple(map(shape, term.data))
                case _:
                    data = number(term) if term.op == "variable" else str(term.data)
            shapes[term] = hash((term.op, number(term.sort), len(term.sort.values), data, *map(shape, term.args)))
        return shapes[term]

    return hash(tuple(map(shape, roots)))
