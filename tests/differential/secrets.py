"""Secrecy by its definition: run a rule from two states that look alike, and compare what is seen.

The two runs may also differ in the rolls and arguments that are secret from the one who looks.
"""

from collections import Counter
from itertools import combinations, islice

from msgspec.structs import replace

from lorelaw.agents.service.replies.receipts import describe, receipt
from lorelaw.agents.service.sessions.cache import LoadedBundle, LogEntryWithStates
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import encode
from lorelaw.contracts.ir_walk import descend, kind_of, rewrite
from lorelaw.runtime.claims import broken_claims
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import DRAWS, State
from lorelaw.runtime.store.records import Entry, Told
from lorelaw.runtime.visibility.views import PUBLIC, Sight, players
from tests.differential.agreement import Concrete
from tests.differential.fast_paths import Mismatch, same, same_step, world_of
from tests.differential.reference import Reference, Step
from tests.differential.samples import changed_a_little, random_inputs, random_state, rows, steps_of
from tests.differential.secret_inputs import Inputs, secret_changes

_OPEN = "openly"
_UNCOVER = "uncover"


def speaking(rules):
    """The rules, changed to tell everyone each value that is `openly` named, and each `uncover` that runs."""

    def spoken(statement):
        match statement:
            case ir.Let(name, ir.Openly(), at):
                return statement, ir.Reveal(ir.Var(name), None, _OPEN, at)
            case ir.Pick(name, _, at, count=None, open=True):
                return statement, ir.Reveal(ir.Var(name), None, _OPEN, at)
            case ir.Pick(name, binder, at, open=True):
                each = ir.Binder(binder.name, binder.type, ir.Var(name))
                return statement, ir.For((each,), None, (ir.Reveal(ir.Var(each.name), None, _OPEN, at),), at)
            case ir.Shuffle(name, binder, at, where, open=True):
                holes = (ir.Hole(ir.Var(binder.name), ""), ir.Hole(ir.Drawn(ir.Var(name), ir.Var(binder.name)), ""))
                return statement, ir.For((binder,), where, (ir.Reveal(ir.Message(holes, ""), None, _OPEN, at),), at)
            case ir.Uncover(target, at):
                return (ir.Reveal(ir.Lit(target, ir.TEXT), None, _UNCOVER, at),)
            case _:
                return (statement,)

    def change(node):
        blocks = {name: getattr(node, name) for name in ("body", "then", "otherwise") if hasattr(node, name)}
        blocks = {name: block for name, block in blocks.items() if isinstance(block, tuple)}
        changed = {name: tuple(new for old in block for new in spoken(old)) for name, block in blocks.items()}
        return replace(node, **changed) if changed else node

    return Program(rewrite(rules, change))


def look_alikes(random, program, reachable, invariants):
    """Pairs of states that meet the invariants, each with someone to whom they look the same."""
    # The same rolls in both, whatever was rolled on the way to each.
    states = [State(state.tables | {DRAWS: program.blank.tables[DRAWS]}) for state in reachable]
    bases = [*random.sample(states, min(len(states), 8)), *(random_state(random, program, 2) for _ in range(8))]
    for base in bases:
        family = [base, *random.sample(states, min(len(states), 3))]
        family += [changed_a_little(random, program, random.choice([base, family[-1]])) for _ in range(12)]
        family = [state for state in family if not broken_claims(program, state, invariants)]
        for who in (PUBLIC, *base.ids("P")):
            groups = {}
            for state in family:
                if who == PUBLIC or state.exists("P", who):
                    groups.setdefault(repr(Sight(program, state, who).view()), {})[state.frozen()] = state
            yield from [(base, base, who)] * (base in family)
            for group in groups.values():
                yield from ((*pair, who) for pair in islice(combinations(group.values(), 2), 4))


def find_leaks(random, bundle, reachable, invariants, tally=None):
    """The ids of the secrecy claims that some pair shows to be false, each with the pair.

    It fails if the runtime differs from the reference, or tells a viewer more than the proof assumes.
    """
    pairs = _Pairs(random, bundle, Counter() if tally is None else tally)
    leaks = {}
    for one, other, who in look_alikes(random, pairs.program, reachable, invariants):
        for rule in steps_of(pairs.program.rules):
            claim = f"secrecy:{rule.phase if isinstance(rule, ir.Hook) else rule.name}"
            # A rule that is known to leak is still played now and then, for what it tells.
            if (claim not in leaks or random.random() < 0.3) and (found := pairs.compare(rule, one, other, who)):
                leaks.setdefault(claim, found)
    return leaks


class _Pairs:
    def __init__(self, random, bundle, tally):
        self.program = speaking(bundle.rules)
        self._random, self._tally = random, tally
        self._game, self._reference = LoadedBundle(encode(bundle)), Reference(self.program.rules)

    def compare(self, rule, one, other, who):
        """How `who` can tell a run from `one` and a run from `other` apart, if they can."""
        program, random = self.program, self._random
        args, actor = random_inputs(random, program, one, rule, mistakes=0)
        actor = who if actor and who != PUBLIC and random.random() < 0.5 else actor
        inputs = Inputs(args, actor, random.randrange(1000), {})
        first = Concrete(program, one, rule, args, actor, inputs)
        changes = self._secret_changes(first, inputs, who) if first.step else {}
        if one is other and not changes:
            return None
        changed = inputs.changed({source: value for source, (value, _) in changes.items()})
        runs = [first, Concrete(program, other, rule, changed.args, actor, changed)]
        if any(run.violation for run in runs):
            return None  # That breaks a claim of its own.
        if changes and runs[1].step and not changes.keys() <= self._secrets(runs[1], changed, who, args).keys():
            return None  # An input may differ only if it is secret in both runs.
        plain = [self._plain(run, dice) for run, dice in zip(runs, (inputs, changed), strict=True)]
        self._tally["pairs"] += 1
        self._tally.update(
            {
                f"pairs with {'a marked' if marked else 'a stored'} {'argument' if source.binding is None else 'roll'}"
                for source, (_, marked) in changes.items()
            }
        )
        case = f"after {rule.name} with {inputs} and with {changes}, from\n{one}\n{other}"
        try:
            difference = self._difference(runs, plain, who, newcomers=not changes)
        except Mismatch as problem:
            problem.add_note(case)
            raise
        return difference and f"{who} sees {difference} {case}"

    def _secret_changes(self, run, inputs, who):
        random = self._random
        others, _ = random_inputs(random, self.program, run.before, run.rule, mistakes=0)
        if not Concrete(self.program, run.before, run.rule, others, run.actor).offered:
            others = inputs.args
        found = self._secrets(run, inputs, who, others)
        return {source: change for source, change in found.items() if random.random() < 0.7}

    def _secrets(self, run, inputs, who, other_args):
        viewer = None if who == PUBLIC else who
        return secret_changes(self._random, self.program.rules, self._world(run), run.rule, inputs, viewer, other_args)

    def _world(self, run):
        return world_of(self.program, run.start)

    def _plain(self, run, dice):
        if not run.step:
            return None
        plain = Step(self._reference, self._world(run), run.rule, run.args, dice, run.actor)
        same_step(self.program, run.step, plain)
        self._tally["steps"] += 1
        return plain

    def _difference(self, runs, plain, who, newcomers):
        program, rule = self.program, runs[0].rule
        if any(run.refusal for run in runs):
            return _refusals_differ(program, runs, who) if runs[0].args == runs[1].args else None
        if not all(plain) and (not isinstance(rule, ir.Reaction) or isinstance(rule.test, ir.Openly)):
            return None
        results = [run.step.after if run.step else run.start for run in runs]
        # A viewer that the step creates was a spectator, but may be no stranger to the step's secrets.
        born = [id_ for id_ in results[0].ids("P") if not any(run.start.exists("P", id_) for run in runs)]
        for witness in (who, *(id_ for id_ in born if newcomers and who == PUBLIC and results[1].exists("P", id_))):
            heard = [step.heard(witness) if step else [] for step in plain]
            uncovered = {statement.value.value for statement, _ in heard[0] + heard[1] if statement.source == _UNCOVER}
            # An `openly` binds only where both runs reach it.
            silent = (_UNCOVER,) if all(plain) else (_UNCOVER, _OPEN)
            if not _declared_alike(*([each for each in side if each[0].source not in silent] for side in heard)):
                continue
            self._tally["pairs told alike"] += 1
            before = [Sight(program, run.start, who) for run in runs]
            after = [Sight(program, state, witness) for state in results]
            self._same_report(runs, before, after)
            if found := _views_differ(before, after, uncovered):
                return f"{found} as {witness}"
        return None

    def _same_report(self, runs, before, after):
        """What a viewer is told follows from what the rule declares. Their receipt follows from that and the views."""
        who, moments = after[0].who, []
        for run, sight in zip(runs, after, strict=True):
            reveals = [
                it for it in (run.step.reveals if run.step else ()) if it.statement.source not in (_OPEN, _UNCOVER)
            ]
            entry = Entry(
                "story",
                0,
                0,
                0,
                told=tuple(Told(it.statement.source, it.value, it.audience, holes=it.holes) for it in reveals),
            )
            moments.append(LogEntryWithStates(entry, self._game, run.start, sight.state))
        logs = [describe(moment, who) for moment in moments]
        same(f"what {who} is told in look-alike runs", *(log.get("told") for log in logs))
        if before[0].view() == before[1].view() and after[0].view() == after[1].view():
            same(f"the log of {who} in look-alike runs", *logs)
            same(f"the receipt of {who}", *(receipt(moment, who, self._game.words("en")) for moment in moments))


def _declared_alike(one, other):
    """Whether each `reveal` has the same values in two runs, and at each binding if it ran for the same bindings."""
    return len(one) == len(other) and all(
        statement is twin
        and (mine == theirs if mine.keys() == theirs.keys() else {*mine.values()} == {*theirs.values()})
        for (statement, mine), (twin, theirs) in zip(one, other, strict=True)
    )


def _refusals_differ(program, runs, who):
    rule = runs[0].rule
    hears = runs[0].actor == who or (
        isinstance(rule, ir.Hook) and all(who in players(program, run.start) for run in runs)
    )
    if (
        not hears
        or not all(run.offered for run in runs)
        or any(r.source == _OPEN for r in descend(rule) if isinstance(r, ir.Reveal))
    ):
        return None
    answers = [run.refusal and (run.refusal.code, isinstance(rule, ir.Event) and run.refusal.message) for run in runs]
    return answers if answers[0] != answers[1] else None


def _views_differ(before, after, uncovered):
    program = after[0].program
    covered = {
        each.name
        for each in (*program.rules.kinds, *program.rules.slots)
        if each.name in uncovered or uncovered & program.reads(each.visible)
    }
    for kind in program.kinds.keys() - covered:
        if after[0].ids(kind) != after[1].ids(kind):
            return kind
    for slot in program.rules.slots:
        if kind_of(slot.type) in covered:
            continue
        if covered.isdisjoint({slot.name, *(kind_of(key.type) for key in slot.keys)}):
            if after[0].places(slot.name) != after[1].places(slot.name):
                return slot.name
            continue
        # An `uncover` does not excuse a write to what was in sight all along.
        for keys in rows(program, after[0].state, slot):
            in_sight = all(sight.sees(slot.name, keys) for sight in (*before, *after))
            if in_sight and len({repr(s.value(slot.name, keys)) for s in before}) < len(
                {repr(s.value(slot.name, keys)) for s in after}
            ):
                return f"{slot.name}{keys}"
    return None
