"""Verdicts on noninterference (`secrecy:NAME`), and the warning about inputs that may be unmarked secrets."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.leaks import demonstrate
from lorelaw.compiler.prover.counterexamples.reachable_leaks import reachable_leak
from lorelaw.compiler.prover.infer.helpers import infer_for_secrecy
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.migration_fills import fill_steps, is_fill, unseen_midway
from lorelaw.compiler.prover.proofs.obligations import Premises, fingerprint
from lorelaw.compiler.prover.proofs.public_rules import is_public
from lorelaw.compiler.prover.proofs.secrecy import Exposure, leaks, secrecy_id
from lorelaw.compiler.prover.report import Finding, RuleWarning
from lorelaw.compiler.prover.symbolic.execute import Inputs
from lorelaw.compiler.prover.symbolic.taint import TaintedRun, tracked_inputs
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.prover.verdicts.obstacles import hardest_part
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Migration
from lorelaw.contracts.ir_walk import descend, written_name


class Secrecy:
    """A claim for each event and reaction, for all the hooks at each end of a turn, and for each filled slot."""

    def __init__(
        self, context: CheckContext, starts: Starts, wanted: Callable[[str], bool], migrations: Sequence[Migration] = ()
    ) -> None:
        self._context, self._starts = context, starts
        self._fills = list(fill_steps(context.game, migrations))
        self._rules = [rule for rule in (*context.game.steps, *self._fills) if wanted(secrecy_id(rule))]
        """The rules whose claims have no finding yet."""
        self._exposed: dict[str, list[Exposure]] = {}
        self.helpers: list[Goal] = []
        """The invariants that were inferred for these claims alone."""

    def quick_findings(self, facts: Sequence[Goal]) -> list[Finding]:
        """Those that a moment of the solver's time proves."""
        return self._prove(facts, thorough=False)

    def slow_findings(self, facts: Sequence[Goal]) -> Iterator[list[Finding]]:
        """A leak is `broken` only between states that play reaches. For any other, helpers are sought."""
        context = self._context
        found = context.map("showing leaks", partial(self._any_leak, facts, plain=False), self._exposed)
        shown = {name for name, leak in zip(self._exposed, found, strict=True) if leak}
        yield from self._reach([name for name in self._exposed if name in shown], facts, deep=False)
        yield self._prove(facts, thorough=True, leaving=shown)
        suspects = [
            each for name in self._exposed if name in shown for each in self._exposed[name] if not is_fill(each.rule)
        ]
        helpers = infer_for_secrecy(context, suspects, facts) if suspects else []
        if helpers and (proved := self._prove([*facts, *helpers], thorough=True)):
            self.helpers, facts = helpers, [*facts, *helpers]
            yield proved
        yield from self._reach([name for name in self._exposed if name in shown], facts, deep=True)
        yield [self._unproved(name, facts) for name in self._exposed]

    def findings(self, facts: Sequence[Goal]) -> list[Finding]:
        quick = self.quick_findings(facts)
        return [*quick, *(finding for batch in self.slow_findings(facts) for finding in batch)]

    def _facts_for(self, rule: ir.Rule, facts: Sequence[Goal]) -> Sequence[Goal]:
        """A state is checked only when its migration ends. Until then, facts about what it fills are unknown."""
        game = self._context.game
        filled = frozenset[str]().union(*map(game.writes, self._fills))
        return [fact for fact in facts if filled.isdisjoint(game.reads(fact.test))] if is_fill(rule) else facts

    def _prove(self, facts: Sequence[Goal], *, thorough: bool, leaving: Collection[str] = ()) -> list[Finding]:
        context, earlier = self._context, self._exposed
        in_play = Premises(context, facts if self._rules else ())

        def attempt(rule: ir.Rule) -> list[Exposure]:
            if secrecy_id(rule) in leaving:
                return [each for each in earlier[secrecy_id(rule)] if each.rule is rule]
            if not is_fill(rule):
                return [] if is_public(context.game, rule) else leaks(context, in_play, rule, thorough=thorough)
            premises, unseen = (
                Premises(context, self._facts_for(rule, facts)),
                unseen_midway(context.game, self._fills, rule),
            )
            return leaks(context, premises, rule, unseen=unseen, thorough=thorough)

        places, self._exposed = {secrecy_id(rule): rule.at for rule in reversed(self._rules)}, {}
        for rule, found in zip(self._rules, context.map("proving secrecy", attempt, self._rules), strict=True):
            if found:
                self._exposed.setdefault(secrecy_id(rule), []).extend(found)
        self._rules = [rule for rule in self._rules if secrecy_id(rule) in self._exposed]
        return [Finding(name, "proved", at) for name, at in reversed(places.items()) if name not in self._exposed]

    def _any_leak(self, facts: Sequence[Goal], name: str, *, plain: bool = True) -> Finding | None:
        """A leak between any two small states that meet the facts, whether or not play reaches them."""
        shown = (
            demonstrate(self._context, each, self._facts_for(each.rule, facts), plain=plain)
            for each in self._exposed[name]
        )
        return next(filter(None, shown), None)

    def _reach(self, names: Sequence[str], facts: Sequence[Goal], *, deep: bool) -> Iterator[list[Finding]]:
        def reach(name: str) -> Finding | None:
            if is_fill(self._exposed[name][0].rule):  # It starts from the states of other rules.
                return self._any_leak(facts, name)
            return reachable_leak(self._context, self._exposed[name], self._starts.many, deep=deep)

        found = [each for each in self._context.map("looking for stories", reach, names) if each]
        for finding in found:
            del self._exposed[finding.id]
        self._rules = [rule for rule in self._rules if secrecy_id(rule) in self._exposed]
        yield found

    def _unproved(self, name: str, facts: Sequence[Goal]) -> Finding:
        rule = self._exposed[name][0].rule
        if leak := self._any_leak(facts, name):
            message = (
                f"{leak.message} No story was found that reaches these states, nor an invariant that rules them out."
            )
            advice = f"If play cannot reach one of them, add an invariant that says why. Otherwise: {leak.help}"
            return replace(leak, verdict="unproved", message=message, help=advice)
        message = "No proof was found that it keeps secrets, and no small world shows it leaking one."
        return Finding(name, "unproved", rule.at, message, hardest_part(self._context, rule))


def unmarked_secrets(context: CheckContext, facts: Sequence[Goal], findings: Sequence[Finding]) -> list[RuleWarning]:
    """A warning for each input that decides what is stored out of sight, and would leak if that made it secret."""
    proved, premises = {each.id for each in findings if each.verdict == "proved"}, Premises(context, facts)

    def warnings(rule: ir.Rule) -> list[RuleWarning]:
        decided = [(name, slot) for name in tracked_inputs(rule) if (slot := _decided_slot(context, rule, name))]
        return [
            _warning(rule, name, slot) for name, slot in decided if leaks(context, premises, rule, name, thorough=False)
        ]

    rules = [rule for rule in context.game.steps if secrecy_id(rule) in proved]
    # A roll in an action or in `on change` is part of many rules.
    found = (each for some in context.map("looking for unmarked secrets", warnings, rules) for each in some)
    return list({(each.at, each.help): each for each in found}.values())


def _decided_slot(context: CheckContext, rule: ir.Rule, name: str) -> str | None:
    """A slot that someone may not see, whose value the input decides without being stored in any such slot."""
    game = context.game
    question = fingerprint("decides nothing", game.digest(rule), name)
    if context.proof_cache.recall(question, frozenset()):
        return None
    universe = Universe(game)
    state, inputs = universe.unknown_state(), Inputs(universe, rule)

    def slots(decider: str) -> list[str]:
        return TaintedRun(universe, rule, state, inputs, decider).slots_holding(name)

    decided = slots(name)
    if decided and not slots(""):
        return decided[0]
    context.proof_cache.learn(question, frozenset(), True)
    return None


def _warning(rule: ir.Rule, name: str, slot: str) -> RuleWarning:
    roll = next(
        (node for node in descend(rule.body) if isinstance(node, ir.Roll | ir.Dice) and node.name == name), None
    )
    message = (
        f"In `{written_name(rule)}`, the {'roll' if roll else 'argument'} `{name}` decides what is stored in `{slot}`, "
        "which not everyone sees, and it also has a visible effect. The proof takes it to be no secret."
    )
    mark = f"let {name} = secret roll …" if roll else f"secret {name}: …"
    advice = f"If it is a secret, write `{mark}`. If it is not, put the use that decides `{slot}` in `openly(…)`."
    return RuleWarning("unmarked_secret", message, roll.at if roll else rule.at, advice)
