"""One step in both meanings: what the runtime does, as statements about what z3 says that it does."""

import re
from itertools import combinations
from random import Random

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proofs.view_equivalence import Observer
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import solver
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.counting import theorems
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import descend, kind_of, plain
from lorelaw.runtime.arguments import admit, missing_entities
from lorelaw.runtime.claims import holds
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Proposal
from lorelaw.runtime.steps import OutOfBounds, Refused, run_step
from lorelaw.runtime.turns import reset
from lorelaw.runtime.values import read_value
from lorelaw.runtime.visibility.view_diff import told
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight
from tests.differential.samples import random_inputs, random_state, rows, steps_of

EFFORT = 1_000_000


class Disagreement(AssertionError):
    pass


def compare_game(processes, rules, seed, tally):
    """Compares one random step of each rule in both encodings, and counts in `tally` how each turned out."""
    random, program, game = Random(seed), Program(rules), Dependencies(rules)
    for rule in steps_of(rules):
        # Most random steps are refused, and accepted ones have more to compare.
        for _ in range(random.choice([1, 20, 20])):
            state = random_state(random, program)
            concrete = Concrete(program, state, rule, *random_inputs(random, program, state, rule))
            if concrete.step:
                break
        refusal = "out of bounds" if concrete.violation else "refused" if concrete.offered else "not offered"
        tally["accepted" if concrete.step else refusal] += 1
        for finite in (True, False):
            tally[Symbolic(game, concrete, finite, Random(seed)).compare(processes)] += 1


class _Noting:
    """Dice that note each draw with what it gave, and each id. A step that is refused has no other record of them."""

    def __init__(self, dice):
        self.draws, self.spawned, self._dice = [], [], dice

    def roll(self, draw, low, high):
        self.draws.append((draw, face := self._dice.roll(draw, low, high)))
        return face

    def roll_many(self, draw, handful):
        faces = self._dice.roll_many(draw, handful)
        self.draws.append((draw, faces if handful.pool else handful.total(faces)))
        return faces

    def choose(self, draw, choice):
        self.draws.append((draw, drawn := self._dice.choose(draw, choice)))
        return drawn

    def fresh_id(self, draw, kind, taken):
        self.spawned.append((kind, entity := self._dice.fresh_id(draw, kind, taken)))
        return entity


class Concrete:
    def __init__(self, program, state, rule, args, actor, dice=None):
        self.program, self.before, self.rule, self.args, self.actor = program, state, rule, args, actor
        opens = rule is next((hook for hook in program.rules.hooks if hook.phase == "turn_start"), None)
        self.start = reset(program, state) if opens else state
        self.offered = self._is_offered()
        self.step = self.refusal = self.violation = None
        self.dice = _Noting(dice or SeededDice(0))
        if self.offered:
            try:
                self.step = run_step(program, self.start, rule, args, self.dice, actor)
            except OutOfBounds as violation:
                self.violation = violation
            except Refused as refusal:
                self.refusal = refusal

    def _is_offered(self):
        program, rule, problems = self.program, self.rule, []
        for param in rule.params:
            read_value(program, param.type, self.args[param.name], "", problems)
        if isinstance(rule, ir.Event):
            try:
                admit(program, self.start, Proposal(rule, self.args, self.actor))
            except LorelawError:
                return False
        elif missing_entities(Sight(program, self.start, GM), rule.params, self.args, ""):
            return False
        return not problems and (
            not isinstance(rule, ir.Reaction) or program.evaluate(rule.test, self.start, self.args)
        )


class Symbolic:
    """The same step from an unknown state, of which only the rows of entities that exist are pinned down."""

    def __init__(self, game, concrete, finite, random):
        self.concrete, self.program = concrete, concrete.program
        unrolled = Run(anywhere := Universe(game), concrete.rule, anywhere.unknown_state())
        ids = {kind: self._ids(kind, unrolled) for kind in game.kinds}
        self.universe = Universe(game, {kind: len(each) for kind, each in ids.items()} if finite else None)
        # Whichever invariants are chosen for a summarised loop, its real run must be allowed.
        self.universe.loops.chooses = lambda *_: random.choice([t.TRUE, t.FALSE])
        self.entities, self.given, self.refutations = {}, [], []
        for kind, sort in self.universe.kinds.items():
            terms = sort.values or [t.unknown(sort) for _ in ids[kind]]
            self.entities[kind] = dict(zip(ids[kind], terms, strict=True))
            anyone = t.variable(sort)
            self.given += [t.negate(t.equal(*pair)) for pair in combinations(terms, 2)]
            self.given.append(t.forall([anyone], t.any_of(t.equal(anyone, term) for term in terms)))
        self.run = Run(self.universe, concrete.rule, self.universe.unknown_state(), secrets=not finite)
        self.given += [fact for _, fact in self._state(self.run.before, concrete.before)]
        self.given += self._inputs()

    def compare(self, processes):
        expected = dict(self._expectations())
        agreed = t.all_of(expected.values())
        points = [term for each in self.entities.values() for term in each.values()]
        known = [] if self.universe.finite else theorems([*self.given, agreed, *self.refutations], points)
        with solver(processes) as z3:
            z3.add(*self.given, *known)
            possible = z3.check(EFFORT, [agreed, *self.refutations])
            # Of a total or a summarised loop only a part is known, so z3 may allow more than the runtime, but not less.
            loose = bool(known or self.run.record.loops)
            other = "unsat" if loose else z3.check(EFFORT, [t.negate(agreed)])
            if possible == "unsat" or other == "sat":
                wrong = [name for name, fact in expected.items() if z3.check(EFFORT, [t.negate(fact)]) == "sat"]
                concrete = self.concrete
                raise Disagreement(
                    f"{'finite' if self.universe.finite else 'unbounded'}: {concrete.rule.name} {concrete.args} as "
                    f"{concrete.actor} from {concrete.before} is {possible}, and may differ in {wrong}"
                )
        return "undecided" if "unknown" in (possible, other) else "admitted" if loose else "same"

    def _ids(self, kind, unrolled):
        """The entities of the step, and spare ones for the spawns that it does not reach."""
        concrete = self.concrete
        after = concrete.step.after if concrete.step else concrete.before
        spawns = sum(2 - bool(it.entity) for it in unrolled.births if it.create.spawn and it.create.kind == kind)
        spawned = (entity for of, entity in concrete.dice.spawned if of == kind)
        return sorted({*after.ids(kind), *spawned, f"{kind.lower()}8", *(f"spare{number}" for number in range(spawns))})

    def _term(self, type_, value):
        kind = kind_of(type_)
        if kind and value is not None:
            return self.entities[kind][value]
        return self.universe.literal(ir.Lit(value, type_))

    def _keys(self, slot, keys):
        return tuple(self._term(param.type, key) for param, key in zip(slot.keys, keys, strict=True))

    def _state(self, symbolic, state):
        for kind, entities in self.entities.items():
            for id_, term in entities.items():
                yield f"{kind} {id_}", iff(symbolic.exists(kind, term), state.exists(kind, id_))
        for slot in self.program.rules.slots:
            for keys in rows(self.program, state, slot):
                row = symbolic.read(slot.name, self._keys(slot, keys))
                yield f"{slot.name}{keys}", v.same(row, self._term(slot.type, state.get(slot.name, keys)))

    def _inputs(self):
        concrete, inputs = self.concrete, self.run.inputs
        for param in concrete.rule.params:
            value, symbolic = concrete.args[param.name], inputs.args[param.name]
            if isinstance(value, tuple):
                yield self._is_set(symbolic, [self._term(plain(param.type), item) for item in value], param.type)
            else:
                yield v.same(symbolic, self._term(param.type, value))
        if concrete.actor:
            yield t.equal(inputs.actor, self.entities[self.program.rules.viewer.kind][concrete.actor])
        for draw, result in concrete.dice.draws:
            for symbolic in self.run.draws:
                if symbolic.statement.name == draw.name and not re.search("/(/|$)", symbolic.key):  # not summarised
                    yield self._drew(symbolic, draw.binding, result)
        for kind in self.entities:
            # Spawns happen in the order written, so the first that is reached and not yet named is the next.
            births = [birth for birth in self.run.births if birth.create.kind == kind and birth.create.spawn]
            spawned = [entity for of, entity in concrete.dice.spawned if of == kind]
            for earlier, id_ in enumerate(spawned if all(birth.entity for birth in births) else ()):
                for index, birth in enumerate(births):
                    rank = t.total(t.ite(each.reached, t.ONE, t.ZERO) for each in births[:index])
                    is_it = t.both(birth.reached, t.equal(rank, t.integer(earlier)))
                    yield t.implies(is_it, t.equal(birth.entity, self.entities[kind][id_]))
        yield self.run.fresh

    def _drew(self, symbolic, binding, result):
        """That a draw gives `result`, if it is reached for this binding of the loops around it."""
        path, value, statement = symbolic.path, symbolic.value, symbolic.statement
        passes = [t.equal(term, self._term(of, it)) for (of, term), it in zip(path.passes, binding, strict=False)]
        rest = zip(path.variables, binding[len(path.passes) :], strict=True)
        if isinstance(statement, ir.Roll | ir.Dice):
            faces = enumerate(result, 1) if isinstance(value, v.Indexed) else ()
            facts = [t.equal(value.at(t.integer(die)), t.integer(face)) for die, face in faces]
            facts = facts or [t.equal(value, t.integer(result))]
        else:
            items = [self._term(statement.binder.type, each) for each in result]
            if isinstance(value, v.Indexed):
                facts = [t.equal(value.at(item), t.integer(place)) for place, item in enumerate(items, 1)]
            else:
                facts = [v.includes(value, item) for item in items]
        fact = t.implies(t.both(path.reached, *passes), t.all_of(facts))
        return t.substitute(fact, {variable: self._untyped(variable.sort, it) for variable, it in rest})

    def _is_set(self, symbolic, items, type_):
        if isinstance(symbolic, v.Listed):
            listed = (t.implies(on, t.any_of(t.equal(each, item) for item in items)) for on, each in symbolic.items)
            return t.both(*listed, *(v.includes(symbolic, item) for item in items))
        anything = t.variable(self.universe.sort(type_))
        among = t.any_of(t.equal(anything, item) for item in items)
        return t.forall([anything], t.equal(symbolic.contains(anything), among))

    def _member(self, sort, value):
        types = [*map(ir.KindType, self.universe.kinds), *map(ir.EnumType, self.universe.enums)]
        return self._term(next(each for each in types if self.universe.sort(each) is sort), value)

    def _expectations(self):
        concrete, run, step = self.concrete, self.run, self.concrete.step
        yield "offered", iff(run.offered, concrete.offered)
        if concrete.refusal or concrete.violation:
            # An action's `require` is one statement however often it is performed, so these are told apart by identity.
            failed = concrete.refusal.require if concrete.refusal else concrete.violation.bound
            firsts = (
                t.both(check.fails, *(t.negate(earlier.fails) for earlier in run.checks[:index]))
                for index, check in enumerate(run.checks)
                if check.require is failed
            )
            yield "refusal", t.any_of(firsts)
        yield "out of bounds", iff(run.out_of_bounds, concrete.violation)
        if step:
            yield "accepted", run.happens
            yield from self._state(run.after, step.after)
            for claim in self.program.rules.claims:
                true = holds(self.program, claim, step.after, step.old, step.actor)
                yield f"claim {claim.id}", iff(self._judge(claim.test), true)
                if true:
                    yield f"refutation of {claim.id}", t.negate(run.refutation(claim.test))
                else:
                    self.refutations.append(run.refutation(claim.test))
            viewer = self.program.rules.viewer.kind
            for who in (PUBLIC, *step.after.ids(viewer)[-2:]):
                yield from self._outlook(who, self.entities[viewer].get(who))

    def _judge(self, test):
        run, viewer = self.run, ir.KindType(self.program.rules.viewer.kind)
        actor = v.as_maybe(run.inputs.actor) if run.inputs.actor else self._term(ir.OptionalType(viewer), None)
        return Evaluator(self.universe, run.after, run.old).term(test, {ir.ACTOR: actor})

    def _outlook(self, who, viewer):
        program, run, step = self.program, self.run, self.concrete.step
        sight, evaluator = Sight(program, step.after, who), Evaluator(self.universe, run.after)
        view = sight.view()
        for kind, entities in self.entities.items():
            for id_, term in entities.items():
                listed = id_ in view["entities"].get(kind, ())
                yield f"{who} sees {id_}", iff(evaluator.sees_entity(viewer, kind, term), listed)
        for slot in program.rules.slots:
            for keys in rows(program, step.after, slot):
                sees = evaluator.sees(viewer, slot.name, self._keys(slot, keys))
                yield f"{who} sees {slot.name}{keys}", iff(sees, sight.sees(slot.name, keys))
        if who == PUBLIC or step.before.exists(program.rules.viewer.kind, who):
            then, eyes = Sight(program, step.before, who), Observer(self.universe, run.start, run.after, viewer)
            for kind in program.kinds:
                yield f"{who} sees the same {kind}", iff(eyes.alike(kind), then.ids(kind) == sight.ids(kind))
            for slot in program.slots:
                yield f"{who} sees the same {slot}", iff(eyes.alike(slot), then.places(slot) == sight.places(slot))
        summarised = {id(node) for summary in run.record.loops for node in descend(summary.loop)}
        for index, statement in enumerate(node for node in descend(step.rule.body) if isinstance(node, ir.Reveal)):
            if id(statement) not in summarised:
                tellings = [each for each in run.record.revelations if each.statement is statement]
                values = [each.disclosed for each in told([step], who) if each.statement is statement]
                yield f"{who} is told by reveal {index}", self._tells(tellings, viewer, values)

    def _tells(self, tellings, viewer, values):
        """That the passes of one `reveal` tell a viewer all of `values`, and nothing else."""

        def says(telling, value):
            pairs = zip(telling.values, value, strict=True)
            return t.all_of(v.same(term, self._untyped(v.as_maybe(term).value.sort, it)) for term, it in pairs)

        only = (
            t.forall(each.path.variables, t.implies(each.heard_by(viewer), t.any_of(says(each, it) for it in values)))
            for each in tellings
        )
        every = (
            t.any_of(t.exists(each.path.variables, t.both(each.heard_by(viewer), says(each, it))) for each in tellings)
            for it in values
        )
        return t.both(*only, *every)

    def _untyped(self, sort, value):
        if value is None:
            return v.Maybe(t.FALSE, t.unknown(sort))
        if sort in (t.BOOL, t.INT):
            return self._term(ir.TEXT if isinstance(value, str) else ir.INT, value)
        return self._member(sort, value)


def iff(term, truth):
    return term if truth else t.negate(term)
