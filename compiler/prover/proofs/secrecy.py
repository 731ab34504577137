"""Secrecy, which is noninterference proved by self-composition.

One step is run twice, from states that look alike to a viewer and with inputs that differ only where they are secret
from that viewer. The two results must look alike too.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.dependencies import Dependencies, is_players
from lorelaw.compiler.prover.proofs.obligation_log import Subject
from lorelaw.compiler.prover.proofs.obligations import Premises, Problem, Question, fingerprint
from lorelaw.compiler.prover.proofs.secret_inputs import runs_with_secret_inputs, runs_with_unknown_ids
from lorelaw.compiler.prover.proofs.view_equivalence import Observer, ViewComparison
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator, Path
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, free_variables, kind_of, kinds_of, written_name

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
    context: CheckContext, premises: Premises, rule: ir.Rule, decider: str = "", unseen: frozenset[str] = frozenset()
) -> list[Exposure]:
    """The ways in which a rule is not shown to keep secrets, each with only the places that it may leak to."""
    game = context.game

    @cache
    def stake(watched: str | None) -> tuple[frozenset[str], bytes]:
        places = places_at_stake(game, rule, [watched])
        return places, fingerprint(game.digest(rule), game.resets(rule), watched or "", game.look_digest(places))

    def unsafe(exposure: Exposure) -> list[str | None]:
        def question(case: str | None) -> Question:
            places, digest = stake(case)
            subject = Subject(
                "" if decider else secrecy_id(rule), rule.name, f"{exposure.witness} {case or ''}".strip()
            )
            return Question(fingerprint(exposure.witness, decider, digest, *sorted(unseen)), places, subject)

        questions = {case: question(case) for case in exposure.cases if case not in unseen}
        return premises.unproved(
            questions, lambda universe: SelfComposition(universe, exposure).problem(), thorough=not decider
        )

    ways = [replace(exposure, decider=decider, unseen=unseen) for exposure in exposures(game, rule)]
    found = ((exposure, unsafe(exposure)) for exposure in ways if exposure.watched or not decider)
    return [replace(exposure, watched=tuple(filter(None, cases))) for exposure, cases in found if cases]


class SelfComposition:
    """Two runs of one step, and the witness who compares them."""

    def __init__(self, universe: Universe, exposure: Exposure) -> None:
        self.universe = universe
        self.exposure = exposure
        game, rule, decider = universe.game, exposure.rule, exposure.decider
        first = universe.unknown_state()
        # What everyone sees in full is equal in look-alike states, so the second state can share it.
        second = universe.unknown_state().replacing(each for each in first.tables.items() if game.is_open(each[0]))
        # A player who is refused chose the event's arguments, and sent the hooks their defaults.
        refused = exposure.witness == "refused"
        if exposure.witness == "sender":
            self.pair = runs_with_unknown_ids(universe, rule, first)
        else:
            self.pair = runs_with_secret_inputs(universe, rule, (first, second), decider, same_arguments=refused)
        self.runs = self.pair.runs
        self.inputs = self.runs[0].inputs
        self.viewer: Term | None = None
        if game.rules.viewer and exposure.witness != "spectator":
            own = self.inputs.actor if refused or exposure.witness == "sender" else None
            self.viewer = own or t.unknown(universe.kinds[game.rules.viewer.kind])
        self.earlier = None if exposure.witness == "newcomer" else self.viewer
        """Whose eyes the witness has before the step."""
        self.watch = ViewComparison(self.runs, self.earlier, self.viewer, excuses=exposure.witness != "sender")

    def problem(self) -> Problem[str | None]:
        before = [Evaluator(self.universe, run.before) for run in self.runs]
        witness = self.exposure.witness
        accepted = [] if witness == "refused" else [self._both_taken(), self._admitted(None)]
        # Neither `reveal` nor `uncover` can excuse telling a sender that an id exists: they do not mention it.
        accepted += [] if witness in ("refused", "sender") else [self._told_alike()]

        def differs(place: str | None) -> Term:
            if place is not None:
                return self.watch.differs_somewhere(place)
            return self._refusals_differ() if witness == "refused" else t.negate(self._told_alike())

        return Problem(
            self.universe,
            t.both(self._present(), self.pair.agree_where_known(self.viewer), *accepted),
            differs,
            lambda fact: t.all_of(evaluator.term(fact.test) for evaluator in before),
            self._look_alike,
            [point for run in self.runs for point in run.points],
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
        # A hook runs before the sender is found not to play, and after an event by which they cease to.
        if self.exposure.witness == "refused" and is_players(self.exposure.rule):
            starts = (Evaluator(self.universe, run.start) for run in self.runs)
            existed += [start.term(declared.plays, {ir.SELF: viewer}) for start in starts]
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
        one, other = ((run.declassifications or [])[:count] for run in self.runs)
        facts = []
        for mine, theirs in zip(one, other, strict=True):
            names = _renaming(theirs.path, mine.path)
            reached = t.both(mine.path.reached, t.substitute(theirs.path.reached, names))
            same = v.same(mine.value, v.replace(theirs.value, names))
            facts.append(t.forall(mine.path.variables, t.implies(reached, same)))
        return t.all_of(facts)

    def _told_alike(self) -> Term:
        """That each `reveal` tells the witness the same in both runs, if anything."""

        def hears(path: Path, audience: v.Value | None) -> Term:
            if audience is None:
                return path.reached
            return t.both(path.reached, v.includes(audience, self.viewer)) if self.viewer else t.FALSE

        facts = []
        for mine, theirs in zip(self.runs[0].revelations, self.runs[1].revelations, strict=True):
            heard, also = hears(mine.path, mine.audience), hears(theirs.path, theirs.audience)
            own, other, same = mine.path.variables, theirs.path.variables, v.same(mine.value, theirs.value)
            # In a loop the audience is told a list of values, and not for which bindings the line ran.
            facts.append(t.forall(own, t.implies(heard, t.exists(other, t.both(also, same)))))
            facts.append(t.forall(other, t.implies(also, t.exists(own, t.both(heard, same)))))
            if own:
                names = _renaming(theirs.path, mine.path)
                in_step = t.forall(own, t.equal(heard, t.substitute(also, names)))
                facts.append(t.implies(in_step, t.forall(own, t.implies(heard, t.substitute(same, names)))))
        return t.all_of(facts)

    def _refusals_differ(self) -> Term:
        """That the first `require` to fail, or its message, is not the same. An `openly` counts once it has run."""
        one, other = self.runs
        passed = t.both(one.offered, other.offered, one.fresh, other.fresh)
        differences = []
        for mine, theirs in zip(one.checks, other.checks, strict=True):
            differ = t.negate(t.equal(mine.fails, theirs.fails))
            if is_players(self.exposure.rule) and mine.holes:
                names = _renaming(theirs.path, mine.path)
                holes = [v.replace(hole, names) for hole in theirs.holes]
                same = t.all_of(map(v.same, mine.holes, holes))
                if _any_free([*mine.holes, *holes]):
                    # The first binding to fail gives the message, so the same bindings must fail.
                    agree = t.equal(mine.path.reached, t.substitute(theirs.path.reached, names))
                    same = t.forall(mine.path.variables, t.both(agree, t.implies(mine.path.reached, same)))
                differ = t.either(differ, t.both(mine.fails, t.negate(same)))
            differences.append(t.both(passed, self._admitted(mine.admitted), differ))
            passed = t.both(passed, t.negate(mine.fails), t.negate(theirs.fails))
        return t.any_of(differences)


def _renaming(source: Path, target: Path) -> dict[Term, Term]:
    return dict(zip(source.variables, target.variables, strict=True))


def _any_free(values: Sequence[v.Scalar]) -> bool:
    return any(part.free for value in values for part in v.parts(value))
