"""Sequential loops: unrolled where the bindings can be listed, and otherwise summarised by loop invariants.

A summary runs the body once from an arbitrary state, and goes on from another arbitrary state. Its one axiom is the
induction principle: the invariants are false on entry, or that pass breaks them, or they hold at the exit. A real run
always satisfies this for some choice of the unknowns, whatever the invariants are. Once the first two cases are refuted
by themselves, only the third is stated. This module is trusted, but the choice of candidates is not.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Binding, Env, Evaluator
from lorelaw.compiler.prover.symbolic.loop_candidates import DONE, Candidate, candidates, on_entry
from lorelaw.compiler.prover.symbolic.loop_registry import Failure, LoopSite
from lorelaw.compiler.prover.symbolic.record import Check, Record
from lorelaw.compiler.prover.symbolic.state import Keys, State
from lorelaw.compiler.prover.symbolic.universe import LONGEST_RANGE
from lorelaw.compiler.prover.symbolic.writes import Creation, furnished
from lorelaw.contracts import ir
from lorelaw.contracts.effects import writes_in
from lorelaw.contracts.ir_walk import descend


def in_order(bindings: Sequence[Binding], names: Sequence[str]) -> Iterator[tuple[Term, Env]]:
    """For each pass, the condition that it runs and the values of the binders in it."""
    if not bindings or not bindings[0].rank:
        yield from ((each.test, {name: each.env[name] for name in names}) for each in bindings)
        return

    def is_before(one: int, other: int) -> Term:
        mine, theirs = bindings[one].rank, bindings[other].rank
        return t.negate(t.precedes(theirs, mine)) if one < other else t.precedes(mine, theirs)

    indexes = range(len(bindings))
    places = [
        t.total(t.indicator(t.both(bindings[j].test, is_before(j, i))) for j in indexes if j != i) for i in indexes
    ]
    for number in indexes:
        here = [
            t.both(each.test, t.equal(place, t.integer(number))) for each, place in zip(bindings, places, strict=True)
        ]
        bound = {name: v.term_of(bindings[0].env[name]) for name in names}
        for test, each in zip(here[1:], bindings[1:], strict=True):
            bound = {name: t.ite(test, v.term_of(each.env[name]), bound[name]) for name in names}
        yield t.any_of(here), bound


def position_in(rule: ir.Rule, loop: ir.ForInOrder) -> int:
    loops = (node for node in descend(rule.body) if isinstance(node, ir.ForInOrder))
    return next(index for index, each in enumerate(loops) if each is loop)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A point in a step: the state, what `old` reads, the variables, and the `uncover`s that may have run."""

    state: State
    old: State
    env: Env
    uncovers: Sequence[tuple[str, Term]]
    births: Sequence[Creation] = ()
    """The entities that a summarised loop has made by then."""


class LoopSummary:
    """One loop of one run: at `entry`, before (`middle`) and after (`later`) an arbitrary pass, and at `exit`."""

    def __init__(
        self,
        key: Hashable,
        rule: ir.Rule,
        loop: ir.ForInOrder,
        evaluator: Evaluator,
        entry: Snapshot,
        reached: Term,
        claim_env: Env,
    ) -> None:
        self.key, self.rule, self.loop, self.entry, self.reached = key, rule, loop, entry, reached
        self._universe, self._claim_env = evaluator.universe, claim_env
        self.record = Record(None)
        self.known = t.TRUE
        """What is known of the run's own unknowns by the end of the arbitrary pass."""
        self.admitted = 0
        """How many declassifications the run has by the end of the arbitrary pass."""
        updated = (node.name for node in descend(loop.body) if isinstance(node, ir.Update))
        self.locals = [name for name in dict.fromkeys(updated) if name in entry.env]
        self.middle, self.exit = self._after_some_passes(t.TRUE), self._after_some_passes(reached)
        self.later = self.middle
        self.variables, self.domain = evaluator.any_binding(loop.binders, loop.where, loop.order, entry.env)
        self.current = tuple(t.unknown(each.sort) for each in self.variables)
        self.bound: Env = {binder.name: each for binder, each in zip(loop.binders, self.current, strict=True)}
        quiet = Evaluator(self._universe, entry.state, entry.old)
        counted = not (loop.where or loop.order or loop.binders[1:])
        within = quiet.value(loop.binders[0].within or ir.TRUE, entry.env) if counted else None
        self._span = within if isinstance(within, v.Interval) else None
        self._visited = self._universe.unknown_table([each.sort for each in self.variables], ir.BOOL)
        self._done = self._done_sets()
        hints = self._universe.loops.hints
        guesses = () if reached is t.FALSE else candidates(self._universe.game, rule, loop, entry.env, hints)
        self._invariants = self._universe.loops.select(key, guesses)
        before = [t.implies(chosen, self._holds(each, self.middle, self._done[1])) for each, chosen in self._invariants]
        self.active = t.both(t.unknown(t.BOOL), reached, self._is_next(), self._formed(self.middle), *before)
        """That the arbitrary pass is a real one, before which the invariants hold."""
        self.broken = self.refused = t.FALSE
        """That the invariants are not inductive, and that a check fails in the arbitrary pass."""

    def is_done(self, binding: Keys) -> Term:
        """That the pass for a binding comes before the arbitrary one."""
        earlier = t.less(binding[0], self.current[0]) if self._span else v.term_of(self._visited[binding])
        return t.both(self._at(self.domain.test, binding), earlier)

    def has_bindings_of(self, other: "LoopSummary") -> Term:
        """That the same loop of another run has the same bindings, in the same order."""
        same_rank = (
            t.equal(mine, other._at(theirs, self.variables))
            for mine, theirs in zip(self.domain.rank, other.domain.rank, strict=True)
        )
        same = t.equal(self.domain.test, other._at(other.domain.test, self.variables))
        return t.forall(self.variables, t.both(same, t.implies(self.domain.test, t.all_of(same_rank))))

    def is_at_pass_of(self, other: "LoopSummary") -> Term:
        """That the arbitrary passes of two runs with the same bindings are real, and are the same pass."""
        same_past = t.forall(self.variables, t.equal(self.is_done(self.variables), other.is_done(self.variables)))
        same = map(t.equal, (*self.current, *self.record.spawns), (*other.current, *other.record.spawns))
        return t.both(self.active, other.active, same_past, *same)

    def close(self, later: Snapshot, record: Record, known: Term, *, finishes: bool) -> tuple[list[Check], Term]:
        """The loop's checks and its axiom, once the arbitrary pass has led to `later`."""
        self.later, self.record, self.admitted = later, record, len(record.declassifications or ())
        self.known = known
        self.refused = t.any_of(check.fails for check in record.checks)
        completed = t.both(self.active, t.negate(self.refused))
        failures = []
        for each, chosen in self._invariants:
            first, after = self._fails(each, self.entry, self._done[0]), self._fails(each, later, self._done[2])
            failures += [Failure(each, chosen, first), Failure(each, t.both(chosen, completed), after)]
        site = LoopSite(self.key, t.both(known, self.reached), failures)
        self.broken = t.both(self.reached, self._universe.loops.add(site))
        at_exit = t.all_of(
            t.implies(chosen, self._holds(it, self.exit, self._done[3])) for it, chosen in self._invariants
        )
        finished = t.implies(self.reached, t.both(self._formed(self.exit), at_exit)) if finishes else t.TRUE
        # If the invariants are not inductive, the arbitrary pass is spent on showing that, and any check may fail.
        checks = [
            replace(
                it, path=replace(it.path, reached=t.either(it.path.reached, t.both(self.broken, t.unknown(t.BOOL))))
            )
            for it in self.record.checks
        ]
        return checks, t.either(self.broken, self.refused, finished)

    def _at(self, term: Term, binding: Keys) -> Term:
        return t.substitute(term, dict(zip(self.variables, binding, strict=True)))

    def _is_next(self) -> Term:
        """That `current` is a binding which has not run, and that no binding is out of order around it."""
        facts = [self._at(self.domain.test, self.current), t.negate(self.is_done(self.current))]
        if self._span and self._universe.finite:  # It lists only so many of the numbers that have run.
            facts.append(t.less(t.arithmetic("-", self.current[0], self._span.low), t.integer(LONGEST_RANGE)))
        for rank in self.domain.rank:
            own = self._at(rank, self.current)
            ordered = t.ite(self.is_done(self.variables), t.at_most(rank, own), t.at_most(own, rank))
            facts.append(t.forall(self.variables, t.implies(self.domain.test, ordered)))
        return t.all_of(facts)

    def _done_sets(self) -> Sequence[v.Value]:
        """The bindings that have run, at each of the four points. Only a loop with one binder has a use for them."""
        if self._span:
            ends = (self._span.low, self.current[0], t.total([self.current[0], t.ONE]))
            return [*(v.Interval(self._span.low, t.total([end, t.integer(-1)])) for end in ends), self._span]
        tests: list[Callable[[Term], Term]] = [
            lambda _: t.FALSE,
            lambda item: self.is_done((item,)),
            lambda item: t.either(self.is_done((item,)), t.equal(item, self.current[0])),
            lambda item: self._at(self.domain.test, (item,)),
        ]
        return [v.Described(test, self.variables[0].sort) for test in tests]

    def _holds(self, candidate: Candidate, at: Snapshot, done: v.Value) -> Term:
        return self._evaluator(candidate, at).term(candidate.test, self._env(candidate, at, done))

    def _fails(self, candidate: Candidate, at: Snapshot, done: v.Value) -> Term:
        return self._evaluator(candidate, at).refutation(candidate.test, self._env(candidate, at, done))

    def _evaluator(self, candidate: Candidate, at: Snapshot) -> Evaluator:
        return Evaluator(self._universe, at.state, self.entry.state if candidate.since_entry else at.old)

    def _env(self, candidate: Candidate, at: Snapshot, done: v.Value) -> Env:
        first_values = {on_entry(name): self.entry.env[name] for name in self.locals}
        return {**(self._claim_env if candidate.from_claim else at.env), **first_values, DONE: done}

    def _after_some_passes(self, reached: Term) -> Snapshot:
        """The entry, with any values for all that the body may write, if the loop is reached."""
        universe, entry = self._universe, self.entry
        nodes = list(descend(self.loop.body))
        creates = [node for node in nodes if isinstance(node, ir.Create)]
        births = [
            self._any_births([it for it in creates if it.kind == kind])
            for kind in dict.fromkeys(it.kind for it in creates)
        ]
        state, old = entry.state, entry.old
        for birth in births:
            state, old = furnished(universe, state, birth, present=True), furnished(universe, old, birth, present=False)
        for slot in dict.fromkeys(write.place for write in writes_in(self.loop.body) if write.how == "assign"):
            rows = universe.unknown_rows(universe.game.slots[slot])
            state = state.replacing([(slot, state.tables[slot].updated(lambda _: reached, rows.__getitem__))])
        env = dict(entry.env)
        for name in self.locals:
            first = v.scalar_of(entry.env[name])
            unknowns = [t.unknown(part.sort) for part in v.parts(first)]
            env[name] = v.choose(reached, v.Maybe(*unknowns) if unknowns[1:] else unknowns[0], first)
        targets = dict.fromkeys(node.target for node in nodes if isinstance(node, ir.Uncover))
        uncovers = [*entry.uncovers, *((target, t.both(reached, t.unknown(t.BOOL))) for target in targets)]
        return Snapshot(state, old, env, uncovers, births)

    def _any_births(self, creates: Sequence[ir.Create]) -> Creation:
        """Any number of new entities of one kind, with any first values for the fields that a `create` gives."""
        universe, kind = self._universe, creates[0].kind
        made = universe.unknown_table([universe.kinds[kind]], ir.BOOL)
        given = dict.fromkeys(slot for create in creates for slot, _ in create.fields)
        fields = {slot: universe.unknown_rows(universe.game.slots[slot]) for slot in given}

        def covers(entity: Term) -> Term:
            return t.both(v.term_of(made[entity,]), t.negate(self.entry.state.exists(kind, entity)))

        return Creation(creates[0], None, self.reached, covers, fields)

    def _formed(self, at: Snapshot) -> Term:
        """That the references which the loop writes lead to entities that exist."""
        return self._universe.well_formed(at.state, dict.fromkeys(write.place for write in writes_in(self.loop.body)))
