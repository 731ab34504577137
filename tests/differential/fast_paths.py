"""Random play in the runtime and in the reference evaluator side by side.

One `Program` and one chain of states serve a whole walk, so that every index and cache is used while it is warm.
"""

import json
from collections import Counter
from contextlib import contextmanager, suppress
from random import Random

from lorelaw.agents.service.replies import notices as noticeboard
from lorelaw.agents.service.replies.notices import places_told
from lorelaw.agents.service.sessions.cache import LoadedBundle, OpenSession
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import encode
from lorelaw.contracts.ir_walk import descend, every_rule
from lorelaw.runtime.claims import holds
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.messages import Said
from lorelaw.runtime.notices import notice_lines
from lorelaw.runtime.state import DRAWS
from lorelaw.runtime.steps import OutOfBounds, Refused, run_step
from lorelaw.runtime.turns import enabled
from lorelaw.runtime.visibility.view_diff import UNSEEN, seen_changes, told
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight
from tests.differential.large_games import large_game, large_world, random_arguments, random_value
from tests.differential.reference import MASKED, OLD, Reference, Refusal, Step, World

FUEL = 8_000


class Mismatch(AssertionError):
    """The runtime and the reference differ."""


class TooCostly(Exception):
    """The reference would take too long, so this comparison is left out and counted."""


class Metered(Reference):
    fuel = FUEL

    def value(self, expr, world, env):
        self.fuel -= 1
        if self.fuel < 0 or (type(result := super().value(expr, world, env)) is int and abs(result) > 10**30):
            raise TooCostly
        return result

    def bindings(self, binders, where, world, env):
        self.fuel -= 1
        if self.fuel < 0:
            raise TooCostly
        return super().bindings(binders, where, world, env)


class Unknown(Exception):
    """A notice read a value that its reader cannot see."""


class AsKnown(Metered):
    """Evaluates from one participant's view. If `lenient`, a value that the view lacks is read from the truth."""

    def __init__(self, truth, viewer, lenient):
        super().__init__(truth.rules)
        self._truth, self._viewer, self._lenient = truth, viewer, lenient

    def read(self, world, slot, keys):
        seen = self._truth.sees(world, self._viewer, slot, keys)
        if not seen and self.is_table(slot):
            return self.default(slot)
        if not (self._lenient or (seen and self._truth.look(world, self._viewer, slot, keys) is not MASKED)):
            raise Unknown
        return super().read(world, slot, keys)

    def domain(self, of, world):
        in_sight = (lambda _: True) if not isinstance(of, ir.KindType) else lambda it: self._knows(world, of.name, it)
        return list(filter(in_sight, super().domain(of, world)))

    def sees_entity(self, world, viewer, kind, entity):
        own = viewer == self._viewer is not None
        return self._knows(world, kind, entity) and (own or super().sees_entity(world, viewer, kind, entity))

    def sees(self, world, viewer, slot, keys):
        if viewer == self._viewer is not None and not self.is_table(slot):
            return self._truth.sees(world, viewer, slot, keys)
        return super().sees(world, viewer, slot, keys)

    def lines(self, notice, world):
        ranked, binders = [], [ir.Binder(param.name, param.type) for param in notice.params]
        for env in self.bindings(binders, None, world, {ir.VIEWER: self._viewer, OLD: world}):
            with suppress(Unknown):
                if self.value(notice.test, world, env):
                    rank, binding = self.value(notice.order or ir.FALSE, world, env), [env[it.name] for it in binders]
                    ranked.append((rank, (binding, self.holes(notice.message, world, env))))
        return [line for _, line in sorted(ranked, key=lambda entry: entry[0])]

    def _knows(self, world, kind, entity):
        return self._truth.sees_entity(world, self._viewer, kind, entity)


def world_of(program, state):
    """A state of the runtime as the reference holds it."""
    entities = frozenset((kind, id_) for kind in program.kinds for id_ in state.ids(kind))
    values = {(slot, keys): value for slot in program.slots for keys, value in state.rows(slot).items()}
    draws = ((json.loads(key), times) for (key,), times in state.rows(DRAWS).items())
    return World(entities, values, Counter({(*key[:3], tuple(key[3:])): times for key, times in draws}))


def same(what, quick, plain):
    if quick != plain:
        raise Mismatch(f"{what}: the runtime gives {quick!r:.2000}, and the reference {plain!r:.2000}")


def same_state(program, state, reference, world):
    found = world_of(program, state)
    values = {place: value for place, value in world.values.items() if value != reference.default(place[0])}
    same("entities", found.entities - world.entities, world.entities - found.entities)
    same("state", found.values.items() - values.items(), values.items() - found.values.items())
    same("draws", found.draws, world.draws)


def same_step(program, step, plain):
    """Compares the results of a step that both accepted."""
    same_state(program, step.after, plain.reference, plain.world)
    same("rolls", [(tuple(roll.draw), roll.value) for roll in step.rolls], plain.rolls)
    audiences = {who for _, lines in plain.reveals for audience, _ in lines.values() for who in audience or ()}
    for who in (PUBLIC, *sorted(audiences)[:3]):
        quick = [(it.statement.at, it.disclosed) for it in told([step], who)]
        every = [[(statement.at, each) for each in values.values()] for statement, values in plain.heard(who)]
        if not _tells(quick, every):
            same(f"reveals to {who}", quick, every)


def _tells(quick, every):
    """Whether `quick` has the values of each `reveal` in turn, either by binding or as a sorted set."""
    rests = {0}
    for by_binding in every:
        as_set = sorted(set(by_binding), key=lambda told: [(it is not None, it) for it in told[1]])
        rests = {at + len(form) for at in rests for form in (by_binding, as_set) if quick[at : at + len(form)] == form}
    return len(quick) in rests


def compare_game(seed, tally, worlds=3, steps=20, writer=None):
    """Walks through some worlds of a random game, and counts in `tally` what was compared."""
    text, bundle, unpruned = large_game(seed, writer)
    game, random = LoadedBundle(encode(bundle)), Random(seed)
    tally["games"] += 1
    try:
        for _ in range(worlds):
            Walk(random, game, unpruned, tally).run(steps)
    except Mismatch as problem:
        problem.add_note(f"seed {seed}:\n{text}")
        raise


class Walk:
    def __init__(self, random, game, unpruned, tally, sizes=None, fuel=FUEL):
        self._random, self._game, self._program, self._tally, self._fuel = random, game, game.program, tally, fuel
        self._reference, self._dice = Metered(unpruned), SeededDice(random.randrange(100))
        self.world = large_world(random, self._reference, self._dice, sizes)
        writes = [(kind, (id_,), True) for kind, id_ in sorted(self.world.entities)]
        self.state = self._program.blank.apply([*writes, *((*at, value) for at, value in self.world.values.items())])
        self._readers = random.choices(self._reference.domain(ir.KindType("P"), self.world), k=2)
        self._attention = 0.15 if len(self.world.entities) > 30 else 0.3
        """How often views and notices are compared. They cost more than steps do."""

    def run(self, steps):
        for _ in range(steps):
            state, world = self.state, self.world
            with self._comparing("steps"):
                self._step()
            if self._random.random() < 0.3:
                self._edit()
            self._observe(state, world)
            if self._random.random() < 0.1:  # as `undo` does, which alone removes entities
                self.state, self.world = self.state.apply(state.delta(self.state)), world
                same_state(self._program, self.state, self._reference, world)

    @contextmanager
    def _comparing(self, what):
        self._reference.fuel = self._fuel
        try:
            yield
            self._tally[what] += 1
        except TooCostly:
            self._tally[f"{what} left out"] += 1

    def _step(self):
        program, reference, random = self._program, self._reference, self._random
        rule = random.choice(every_rule(reference.rules))
        if isinstance(rule, ir.Reaction):
            plain, quick = reference.enabled(self.world), enabled(program, self.state)
            same("the next reaction", quick and (quick[0].name, quick[1]), plain and (plain[0].name, plain[1]))
            (rule, args), actor = plain or (None, None), None
        if not isinstance(rule, ir.Reaction):
            rule = rule or random.choice(reference.rules.events)
            args, actor = random_arguments(random, reference, self.world, rule, self._dice)
        plain = refusal = None
        try:
            plain = Step(reference, self.world, rule, args, self._dice, actor)
        except Refusal as refused:
            refusal = refused.args
        try:
            step = run_step(program, self.state, program.rule(rule.name), args, self._dice, actor)
        except OutOfBounds as violation:
            same(f"the bound of {rule.name} {args}", (violation.bound.what,), refusal)
            self._tally["out of bounds"] += 1
            return
        except Refused as refused:
            same(f"the refusal of {rule.name} {args}", (refused.code, refused.said.values), refusal)
            self._tally["refused"] += 1
            return
        try:
            same("the refusal", None, refusal)
            same_step(program, step, plain)
        except Mismatch as problem:
            problem.add_note(f"{rule.name} {args} as {actor} from {self.state!r:.3000}")
            raise
        self.state, self.world = step.after, plain.world
        for claim in random.sample(program.rules.claims, min(2, len(program.rules.claims))):
            with self._comparing("claims"):
                true = reference.value(claim.test, plain.world, {OLD: plain.old, ir.ACTOR: actor})
                same(f"claim {claim.id}", holds(program, claim, step.after, step.old, actor), true)

    def _edit(self):
        """Writes one place, so that state which no rule writes changes too."""
        slot = self._random.choice(self._program.rules.slots)
        *keys, value = (random_value(self._random, self._reference, self.world, it.type) for it in (*slot.keys, slot))
        self.state = self.state.apply([(slot.name, tuple(keys), value)])
        self.world = self.world._replace(values=self.world.values | {(slot.name, tuple(keys)): value})

    def _observe(self, earlier_state, earlier_world):
        who = self._random.choice([PUBLIC, *self._readers, *self._readers])
        viewer = None if who == PUBLIC else who
        if self.state is not earlier_state and self._random.random() < self._attention:
            with self._comparing("views"):
                self._views(who, viewer, earlier_state, earlier_world)
        if self._random.random() < 2 * self._attention:
            section = self._random.choice(["status", "status", "footer"])
            self.compare_cached_notices(*self._random.choice([(GM, "remind"), (GM, section), *[(who, section)] * 4]))
        if self._random.random() < self._attention / 2:
            with self._comparing("notices"):
                self._notice(self._random.choice(self._program.rules.notices), who, viewer)

    def _views(self, who, viewer, earlier_state, earlier_world):
        program, reference = self._program, self._reference
        (had, then), (has, now) = reference.view(earlier_world, viewer), reference.view(self.world, viewer)
        sight = Sight(program, self.state, who)
        same(f"entities seen by {who}", {(kind, id_) for kind in program.kinds for id_ in sight.ids(kind)}, has)
        places = {(slot, keys): value for slot in program.slots for keys, value in sight.places(slot).items()}
        same(f"places seen by {who}", places, now)
        position = [*program.kinds, *program.slots].index

        def in_order(items):
            return sorted(items, key=lambda item: (position(item[0]), item[1]))

        changes = []
        for place in in_order({*then, *now}):
            blank = reference.default(place[0]) if reference.is_table(place[0]) else UNSEEN
            if (was := then.get(place, blank)) != (is_now := now.get(place, blank)):
                changes.append((*place, was, is_now))
        expected = (in_order(has - had), in_order(had - has), changes)
        same(f"changes seen by {who}", tuple(seen_changes(program, earlier_state, self.state, who)), expected)

    def _lines(self, notice, who):
        found = notice_lines(self._program, self.state, notice, who)
        return [(list(line.binding.values()), line.said.values) for line in found]

    def _notice(self, notice, who, viewer):
        reference, world = self._reference, self.world
        personal = ir.Var(ir.VIEWER) in descend(notice)
        if not personal:
            found = reference.ranked(notice, world, {})
            lines = [
                ([env[it.name] for it in notice.params], reference.holes(notice.message, world, env)) for env in found
            ]
            same(f"notice {notice.name}", self._lines(notice, GM), lines)
        if notice.section in ("status", "footer") and (viewer or not personal):
            # An index may settle a test without a value that the view lacks, and so keep a line that is true.
            sure, true = (AsKnown(reference, viewer, lenient).lines(notice, world) for lenient in (False, True))
            quick = self._lines(notice, who)
            same(f"notice {notice.name} for {who}", quick, [line for line in true if line in sure or line in quick])

    def compare_cached_notices(self, who, section):
        words = self._game.words("en")
        limit = noticeboard._LINES_PER_FOOTER if section == "footer" else noticeboard._LINES_PER_NOTICE
        notices = [notice for notice in self._program.rules.notices if notice.section == section]
        if any(_nesting(notice) > 2 for notice in notices) and len(self.world.entities) > 30:
            return
        # A notice about a pause or a boundary has no limit.
        found = [(it, self._lines(it, who)[: None if places_told(self._program, it) else limit]) for it in notices]
        fresh = [words.said(Said(it.message, holes)) for it, lines in found for _, holes in lines]
        same(
            f"cached {section}",
            noticeboard.notice_texts(OpenSession(None, self._game, self.state), section, words, who),
            fresh,
        )
        self._tally["cached notices"] += 1


def _nesting(notice):
    return len(notice.params) + sum(isinstance(node, ir.Binder) for node in descend(notice))
