"""Secrecy, which is noninterference proved by self-composition.

One step is run twice, from states that look alike to a viewer and with inputs that differ only where they are secret
from that viewer. The two results must look alike too.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import dropwhile, groupby
from typing import Literal

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.dependencies import Dependencies, is_players, loops_in_order
from lorelaw.compiler.prover.proofs.lockstep import Lockstep
from lorelaw.compiler.prover.proofs.obligation_log import Subject
from lorelaw.compiler.prover.proofs.obligations import Premises, Question, fingerprint, proof_solver
from lorelaw.compiler.prover.proofs.problem import Problem
from lorelaw.compiler.prover.proofs.secret_inputs import runs_with_secret_inputs, runs_with_unknown_ids
from lorelaw.compiler.prover.proofs.view_equivalence import Observer, Progress, ViewComparison
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import Solver
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.record import Revelation
from lorelaw.compiler.prover.symbolic.state import State
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, free_variables, kind_of, kinds_of, statements_in, written_name

Witness = Literal["spectator", "viewer", "newcomer", "refused", "sender"]
"""Who might learn something.

`newcomer` is a viewer that the step creates, and `refused` a player who is told no. `sender` is a player whose safe
word names an id that they do not see, and who might learn whether it exists.
"""


@dataclass(frozen=True)
class Exposure:
    """One way in which a rule might leak. `watched` are the places whose look may change for the witness."""

    rule: ir.Rule
    witness: Witness
    watched: tuple[str, ...]
    decider: str = ""
    """An input that counts as secret where an `if` on it decides what is stored out of sight."""
    unseen: frozenset[str] = frozenset()
    """Places that the witness may not have seen before the step, whatever their visibility says."""

    @property
    def cases(self) -> tuple[str | None, ...]:
        """Each place at which the witness might notice something, or None for what they are told."""
        return self.watched or (None,)


def places_at_stake(game: Dependencies, rule: ir.Rule, watched: Iterable[str | None]) -> frozenset[str]:
    """All that decides what a rule does, and how some places then look."""
    viewer = [game.reads(game.rules.viewer), [game.rules.viewer.kind]] if game.rules.viewer else []
    mentioned = game.reads(rule).union(filter(None, watched), *viewer, kinds_of(rule.params))
    return mentioned.union(*map(game.look_reads, mentioned))


def secrecy_id(rule: ir.Rule) -> str:
    return f"secrecy:{written_name(rule)}"


def exposures(game: Dependencies, rule: ir.Rule) -> Iterator[Exposure]:
    viewer, written = game.rules.viewer, game.writes(rule)
    seen = [place for place in (*game.kinds, *game.slots) if not game.is_hidden(place)]
    changed = tuple(place for place in seen if not written.isdisjoint(game.look_reads(place)))
    if changed:
        yield Exposure(rule, "spectator", changed)
    if viewer is None:
        return
    if changed:
        yield Exposure(rule, "viewer", changed)
    if any(game.may_be_unseen(rule, param) for param in rule.params):
        if changed:
            yield Exposure(rule, "sender", changed)
        if any(isinstance(node, ir.Reveal) for node in descend(rule.body)):
            yield Exposure(rule, "sender", ())
    if viewer.kind in written:
        yield Exposure(rule, "newcomer", tuple(seen))
    refuses = any(isinstance(node, ir.Require) for node in descend(rule.body))
    if refuses and (is_players(rule) or isinstance(rule, ir.Hook)):
        yield Exposure(rule, "refused", ())


def leaks(
    context: CheckContext,
    premises: Premises,
    rule: ir.Rule,
    decider: str = "",
    unseen: frozenset[str] = frozenset(),
    *,
    thorough: bool = True,
) -> list[Exposure]:
    """The ways in which a rule is not shown to keep secrets, each with only the places that it may leak to."""
    game, has_loops = context.game, loops_in_order(rule)
    shared: list[SelfComposition] = []

    @cache
    def stake(watched: str | None) -> tuple[frozenset[str], bytes]:
        places = places_at_stake(game, rule, [watched])
        return places, fingerprint(game.digest(rule), game.resets(rule), watched or "", game.look_digest(places))

    def unsafe(exposure: Exposure, cases: Sequence[str | None], z3: Solver | None) -> list[str | None]:
        """Without a solver for quick attempts, the attempt is thorough."""

        def question(case: str | None) -> Question:
            places, digest = stake(case)
            subject = Subject(
                "" if decider else secrecy_id(rule), rule.name, f"{exposure.witness} {case or ''}".strip()
            )
            return Question(fingerprint(exposure.witness, decider, digest, *sorted(unseen)), places, subject, has_loops)

        questions = {case: question(case) for case in cases if case not in unseen}
        solver = None if has_loops else z3
        return premises.unproved(questions, partial(pose, exposure), thorough=z3 is None, shared=solver)

    def pose(exposure: Exposure, universe: Universe) -> Problem[str | None]:
        # The witnesses of an accepted step can share its two runs, unless the universe is special.
        if universe.finite or has_loops or exposure.witness in ("refused", "sender"):
            return SelfComposition(universe, exposure).problem()
        shared.append(shared[0].for_witness(exposure) if shared else SelfComposition(universe, exposure))
        return shared[-1].problem()

    ways = [replace(exposure, decider=decider, unseen=unseen) for exposure in exposures(game, rule)]
    with proof_solver(context, thorough=False) as z3:
        found = [(way, case) for way in ways if way.watched or not decider for case in unsafe(way, way.cases, z3)]
    if thorough:  # One case that resists loses the claim, so those after it get no thorough attempt.
        found = list(dropwhile(lambda each: not unsafe(each[0], [each[1]], None), found))
    by_exposure = groupby(found, key=lambda each: each[0])
    return [replace(way, watched=tuple(case for _, case in cases if case)) for way, cases in by_exposure]


class SelfComposition:
    """Two runs of one step, and the witness who compares them. The first is from `first`, or from any state."""

    def __init__(self, universe: Universe, exposure: Exposure, first: State | None = None) -> None:
        self.universe = universe
        game, rule, decider = universe.game, exposure.rule, exposure.decider
        first = first or universe.unknown_state()
        # What everyone sees in full is equal in look-alike states, so the second state can share it.
        second = universe.unknown_state().replacing(it for it in first.tables.items() if game.is_open(it[0]))
        refused = exposure.witness == "refused"
        if exposure.witness == "sender":
            self.pair = runs_with_unknown_ids(universe, rule, first)
        else:
            self.pair = runs_with_secret_inputs(universe, rule, (first, second), decider, refused=refused)
        self.runs = self.pair.runs
        self.inputs = self.runs[0].inputs
        self._observe(exposure)

    def for_witness(self, exposure: Exposure) -> "SelfComposition":
        """The same two runs, compared by another witness of an accepted step."""
        other = copy(self)
        other._observe(exposure)
        return other

    def _observe(self, exposure: Exposure) -> None:
        universe, game = self.universe, self.universe.game
        self.exposure = exposure
        self.viewer: Term | None = None
        if game.rules.viewer and exposure.witness != "spectator":
            own = self.inputs.actor if exposure.witness in ("refused", "sender") else None
            self.viewer = own or t.unknown(universe.kinds[game.rules.viewer.kind])
        self.earlier = None if exposure.witness == "newcomer" else self.viewer
        """The witness's point of view before the step."""
        ends = [Progress(run.start, run.after, run.uncovers) for run in self.runs]
        self.watch = ViewComparison(universe, ends, self.earlier, self.viewer, excuses=exposure.witness != "sender")

    def problem(self) -> Problem[str | None]:
        before = [Evaluator(self.universe, run.before) for run in self.runs]
        witness = self.exposure.witness
        accepted = [] if witness == "refused" else [self._admitted(None)]
        # Neither `reveal` nor `uncover` can excuse telling a sender that an id exists: they do not mention it.
        accepted += [] if witness in ("refused", "sender") else [self._told_alike()]

        setting = t.both(self._present(), self.pair.agree_where_known(self.viewer), *accepted)
        key = (witness, self.exposure.decider, self.exposure.unseen)
        lockstep = Lockstep(self.universe, self.watch, key, self._admitted, hears=witness not in ("refused", "sender"))
        one, other = self.runs
        in_step = lockstep.axioms(one.record, other.record, setting)

        def differs(place: str | None) -> Term:
            if place is not None:
                return self.watch.differs_somewhere(place)
            return (
                t.either(self._refusals_differ(), *lockstep.out_of_step) if witness == "refused" else self._told_apart()
            )

        return Problem(
            self.universe,
            t.both(setting, t.TRUE if witness == "refused" else self._both_taken(), in_step),
            differs,
            lambda fact: t.all_of(evaluator.term(fact.test) for evaluator in before),
            self._look_alike,
            [point for run in self.runs for point in run.points],
            [self.exposure.rule],
            relational=True,
        )

    def _look_alike(self, place: str) -> Term:
        one, other = (run.before for run in self.runs)
        if one is other or self.universe.game.is_open(place):
            return self.universe.well_formed(one, [place])
        formed = (self.universe.well_formed(state, [place]) for state in (one, other))
        if place in self.exposure.unseen:
            return t.all_of(formed)
        return t.both(*formed, Observer(self.universe, one, other, self.earlier).alike(place))

    def _present(self) -> Term:
        """That the witness is who the exposure says."""
        declared, viewer = self.universe.game.rules.viewer, self.viewer
        if declared is None or viewer is None:
            return t.TRUE
        existed = [run.before.exists(declared.kind, viewer) for run in self.runs]
        if self.exposure.witness == "newcomer":
            return t.both(*map(t.negate, existed), *(run.after.exists(declared.kind, viewer) for run in self.runs))
        return t.all_of(existed)

    def _both_taken(self) -> Term:
        rule, (one, other) = self.exposure.rule, self.runs
        if self.exposure.witness == "sender":
            return t.both(one.happens, other.fresh)
        if not isinstance(rule, ir.Reaction) or isinstance(rule.test, ir.Openly):
            return t.both(one.happens, other.happens)
        # To say something of an entity openly is to say that it exists.
        named = {name for node in descend(rule.test) if isinstance(node, ir.Openly) for name in free_variables(node)}
        entities = [(kind_of(each.type), self.inputs.args[each.name]) for each in rule.params if each.name in named]
        alike = (
            t.equal(*(run.start.exists(kind, v.term_of(entity)) for run in self.runs))
            for kind, entity in entities
            if kind
        )
        return t.both(one.fresh, other.fresh, *alike)

    def _admitted(self, count: int | None) -> Term:
        """That the first `count` uses of `openly` have the same value wherever both runs reach them."""
        one, other = ((run.record.declassifications or [])[:count] for run in self.runs)
        facts = []
        for mine, theirs in zip(one, other, strict=True):
            names = theirs.path.renaming(mine.path)
            reached = t.both(mine.path.reached, t.substitute(theirs.path.reached, names))
            same = v.same(mine.value, v.replace(theirs.value, names))
            facts.append(
                t.forall(mine.path.variables, t.implies(t.both(reached, mine.path.in_pass_of(theirs.path)), same))
            )
        return t.all_of(facts)

    def _told_alike(self) -> Term:
        """That each `reveal` tells the witness the same in both runs, if anything."""
        lines: dict[int, list[tuple[Revelation, Revelation]]] = {}
        for pair in zip(*(run.record.revelations for run in self.runs), strict=True):
            lines.setdefault(id(pair[0].statement), []).append(pair)
        return t.all_of(fact for passes in lines.values() for fact in self._same_list(passes))

    def _same_list(self, passes: Sequence[tuple[Revelation, Revelation]]) -> Iterator[Term]:
        """In a loop the audience is told a list of values, and not for which bindings the line ran."""
        for side in (0, 1):
            others = [pair[1 - side] for pair in passes]
            for one in (pair[side] for pair in passes):
                echoes = (
                    t.exists(it.path.variables, t.both(it.heard_by(self.viewer), one.says_the_same(it)))
                    for it in others
                )
                yield t.forall(one.path.variables, t.implies(one.heard_by(self.viewer), t.any_of(echoes)))
        in_step = t.TRUE
        for mine, theirs in passes if passes[1:] or passes[0][0].path.variables else ():
            heard_alike, same = mine.compared(theirs, self.viewer)
            in_step = t.both(in_step, heard_alike)
            yield t.implies(in_step, same)

    def _told_apart(self) -> Term:
        """That some `reveal` may tell the witness something else in the two runs."""
        one, other = (run.record for run in self.runs)
        if any(isinstance(node, ir.Reveal) for summary in one.loops for node in statements_in(summary.loop.body)):
            return t.TRUE
        pairs = zip(one.revelations, other.revelations, strict=True)
        return t.negate(t.all_of(fact for mine, theirs in pairs for fact in mine.compared(theirs, self.viewer)))

    def _refusals_differ(self) -> Term:
        """That the first `require` to fail, or its message, is not the same. An `openly` counts once it has run."""
        one, other = self.runs
        passed = t.both(one.offered, other.offered, one.fresh, other.fresh)
        differences = []
        for mine, theirs in zip(one.checks, other.checks, strict=True):
            differ = t.negate(t.equal(mine.fails, theirs.fails))
            if is_players(self.exposure.rule) and mine.holes:
                names = theirs.path.renaming(mine.path)
                holes = [v.replace(hole, names) for hole in theirs.holes]
                same = t.all_of(map(v.same, mine.holes, holes))
                if _any_free([*mine.holes, *holes]):
                    # The first binding to fail gives the message, so the same bindings must fail.
                    agree = t.equal(mine.path.reached, t.substitute(theirs.path.reached, names))
                    same = t.forall(mine.path.variables, t.both(agree, t.implies(mine.path.reached, same)))
                differ = t.either(differ, t.both(mine.fails, t.negate(same)))
            if isinstance(mine.require, ir.Require):  # That no bound ever fails is a claim of its own.
                differences.append(t.both(passed, self._admitted(mine.admitted), differ))
            passed = t.both(passed, t.negate(mine.fails), t.negate(theirs.fails))
        return t.any_of(differences)


def _any_free(values: Sequence[v.Scalar]) -> bool:
    return any(part.free for value in values for part in v.parts(value))
