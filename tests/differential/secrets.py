"""Secrecy by its definition: run a rule from two states that look alike, and compare what is seen."""

from itertools import combinations, islice

from msgspec.structs import replace

from lorelaw.contracts import ir
from lorelaw.contracts.walk import descend, kind_of, rewrite
from lorelaw.runtime.claims import broken_claims
from lorelaw.runtime.program import Program
from lorelaw.runtime.seen import told
from lorelaw.runtime.state import DRAWS, State
from lorelaw.runtime.views import PUBLIC, Sight, players
from tests.differential.agreement import Concrete
from tests.differential.samples import changed_a_little, random_inputs, random_state, rows, steps_of

_OPEN = "openly"
_UNCOVER = "uncover"


def speaking(rules):
    """The rules, changed to tell everyone each value that is `openly` named, and each `uncover` that runs."""

    def spoken(statement):
        match statement:
            case ir.Let(name, ir.Openly(), at):
                return statement, ir.Reveal(ir.Var(name), None, _OPEN, at)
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
            for group in groups.values():
                yield from ((*pair, who) for pair in islice(combinations(group.values(), 2), 4))


def find_leaks(random, rules, reachable, invariants):
    """The ids of the secrecy claims that some pair shows to be false, each with the pair, and how many were tried."""
    program, leaks, tried = speaking(rules), {}, 0
    for one, other, who in look_alikes(random, program, reachable, invariants):
        for rule in steps_of(program.rules):
            claim = f"secrecy:{rule.phase if isinstance(rule, ir.Hook) else rule.name}"
            args, actor = random_inputs(random, program, one, rule, mistakes=0)
            if claim not in leaks:
                tried += 1
                runs = [
                    Concrete(program, state, rule, args, who if actor and who != PUBLIC else actor)
                    for state in (one, other)
                ]
                if difference := _difference(program, runs, who):
                    leaks[claim] = (
                        f"{who} sees {difference} after {rule.name} {args} as {runs[0].actor} from\n{one}\n{other}"
                    )
    return leaks, tried


def _difference(program, runs, who):
    rule, steps = runs[0].rule, [run.step for run in runs]
    if any(run.refusal for run in runs):
        return _refusals_differ(program, runs, who)
    if not all(steps) and (not isinstance(rule, ir.Reaction) or isinstance(rule.test, ir.Openly)):
        return None
    results = [run.step.after if run.step else run.start for run in runs]
    newcomers = (
        []
        if who != PUBLIC
        else [id_ for id_ in results[0].ids("P") if not any(run.start.exists("P", id_) for run in runs)]
    )
    for witness in (who, *(id_ for id_ in newcomers if results[1].exists("P", id_))):
        heard = [told([step] if step else [], witness) for step in steps]
        uncovered = {each.value for each in heard[0] + heard[1] if each.statement.source == _UNCOVER}
        said = [[(e.statement, e.value) for e in each if e.statement.source != _UNCOVER] for each in heard]
        if not all(steps):  # An `openly` binds only where both runs reach it.
            said = [[each for each in side if each[0].source != _OPEN] for side in said]
        before = [Sight(program, run.start, who) for run in runs]
        if said[0] == said[1] and (
            found := _views_differ(before, [Sight(program, s, witness) for s in results], uncovered)
        ):
            return f"{found} as {witness}"
    return None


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
