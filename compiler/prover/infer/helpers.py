"""Helper invariants: guessed by cheap means first, and always confirmed by plain induction for every size."""

from collections.abc import Iterator, Sequence

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import sizes_for
from lorelaw.compiler.prover.dependencies import Dependencies, conjuncts
from lorelaw.compiler.prover.infer.learning import Learner
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.induction import Failures, induct, true_at_start
from lorelaw.compiler.prover.proofs.secrecy import Exposure, places_at_stake, secrecy_id
from lorelaw.compiler.prover.smt.solver import solver
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend

_MOST_SLOTS = 24
_SMALL = 3


def confirm(
    context: CheckContext,
    goals: Sequence[Goal],
    guesses: Sequence[ir.Expr],
    facts: Sequence[Goal],
    *,
    thorough: bool = True,
) -> list[Goal]:
    """The goals and guesses that hold together, or nothing if no goal is among them."""
    kept = _inductive(context, goals, guesses, facts, thorough)
    return kept if any(goal in kept for goal in goals) else []


def lasting_conditions(context: CheckContext, places: frozenset[str], facts: Sequence[Goal]) -> list[Goal]:
    """The parts of `initially` about some places that stay true for ever."""
    return _inductive(context, [], list(_opening_words(context.game, places)), facts, False)


def _inductive(
    context: CheckContext, goals: Sequence[Goal], guesses: Sequence[ir.Expr], facts: Sequence[Goal], thorough: bool
) -> list[Goal]:
    helpers = [Goal("", "invariant", test) for test in guesses]
    # A declared invariant holds at the start because no world may start without it. Any other must be shown to.
    unchecked = [*helpers, *(goal for goal in goals if goal.sought and goal.form == "invariant")]
    started = true_at_start(context, unchecked, thorough=thorough)
    candidates = [each for each in (*goals, *helpers) if each in started or each not in unchecked]
    failed = induct(context, candidates, facts, thorough=thorough)
    return [each for each in candidates if each not in failed]


def infer(context: CheckContext, failed: Failures, facts: Sequence[Goal]) -> list[Goal]:
    """Some of the failed goals, now proved, and the helpers that this took. A helper has no id."""
    proved: list[Goal] = []
    for goals, places in _groups(context.game, failed):
        proved += _infer_together(context, goals, places, [*facts, *(e for e in proved if e.form == "invariant")])
    return proved


def infer_for_secrecy(context: CheckContext, exposures: Sequence[Exposure], facts: Sequence[Goal]) -> list[Goal]:
    """Proved helpers under which some of the exposures have no counterexample in a small universe."""
    game, found = context.game, list[Goal]()
    for exposure in exposures:
        goal, known = Goal(secrecy_id(exposure.rule), "idle"), [*facts, *found]
        places = _cone(game, goal, [exposure.rule]) | places_at_stake(game, exposure.rule, exposure.watched)
        sizes = {kind: min(size, _SMALL) for kind, size in sizes_for(game, [], [exposure.rule]).items()}
        with solver(context.processes, finite=True) as z3:
            learner = Learner(context, z3, sizes, places, [goal], known, exposure)
            _, guesses = learner.learn(list(_opening_words(game, places)))
        found += _inductive(context, [], guesses, known, True)
    return found


def _infer_together(
    context: CheckContext, goals: Sequence[Goal], places: frozenset[str], facts: list[Goal]
) -> list[Goal]:
    game, proved = context.game, list[Goal]()
    known = list(_opening_words(game, places))
    # What holds in one small universe may be an accident of its size, and fail in the next.
    for extra in (0, 1):
        sizes = {kind: min(size, _SMALL + extra) for kind, size in sizes_for(game, goals, [], extra).items()}
        near = [fact for fact in facts if game.reads(fact.test) & places]
        with solver(context.processes, finite=True) as z3:
            hopeful, known = Learner(context, z3, sizes, places, goals, near).learn(known)
        proved += confirm(context, hopeful, known, facts) if hopeful else []
        facts = [*facts, *(each for each in proved if each.form == "invariant" and each not in facts)]
        goals = [goal for goal in hopeful if goal not in proved]
        if not goals:
            break
    return proved


def _opening_words(game: Dependencies, places: frozenset[str]) -> Iterator[ir.Expr]:
    """The parts of `initially` that bear on some places. Many are true for ever."""
    parts = (part for claim in game.claims("initially") for part in conjuncts(claim.test))
    return (part for part in parts if game.reads(part) & places)


def _groups(game: Dependencies, failed: Failures) -> list[tuple[list[Goal], frozenset[str]]]:
    """Goals that are about the same places are worked on together, since they may need each other."""
    groups: list[tuple[list[Goal], frozenset[str]]] = []
    for goal, rules in failed.items():
        goals, places = [goal], _cone(game, goal, rules)
        for group in list(groups):
            shared = (group[1] & places).difference(game.kinds)
            if shared and len((group[1] | places).difference(game.kinds)) <= _MOST_SLOTS:
                groups.remove(group)
                goals, places = [*group[0], *goals], group[1] | places
        groups.append((goals, places))
    return groups


def _cone(game: Dependencies, goal: Goal, rules: Sequence[ir.Rule]) -> frozenset[str]:
    """What a goal reads, what the rules that may break it read, and so on back, as far as there is room."""
    places = game.reads(goal.test).union(*map(game.guard_reads, rules))
    written = [(rule, game.writes(rule).difference(game.kinds) | _given_at_birth(rule)) for rule in game.steps]
    while True:
        writers = [rule for rule, slots in written if slots & places]
        for reads in (game.guard_reads, game.reads):
            wider = places.union(*map(reads, [*rules, *writers]))
            if wider != places and len(wider.difference(game.kinds)) <= _MOST_SLOTS:
                break
        else:
            return places
        places = wider


def _given_at_birth(rule: ir.Rule) -> set[str]:
    """The fields that a rule works out for new entities. Among its writes they count only as their kind."""
    births = (node for node in descend(rule.body) if isinstance(node, ir.Create))
    return {slot for birth in births for slot, value in birth.fields if not isinstance(value, ir.Lit)}
