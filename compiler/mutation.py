"""Mutation testing: drops each `require` and each write in turn, and finds the claim or scenario that detects it."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from lorelaw.compiler.prover.context import CheckContext, open_context
from lorelaw.compiler.prover.counterexamples.bounds import is_small
from lorelaw.compiler.prover.counterexamples.replay import show
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proof_cache import ProofCache
from lorelaw.compiler.prover.proofs.goals import sought_goals
from lorelaw.compiler.prover.proofs.secrecy import secrecy_id
from lorelaw.compiler.prover.report import Report
from lorelaw.compiler.prover.verdicts.findings import trail_of
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.prover.verdicts.reachability import Reachability
from lorelaw.compiler.prover.verdicts.safety import Effort, Safety
from lorelaw.compiler.prover.verdicts.secrecy import secrecy_findings
from lorelaw.compiler.simulation.scenarios import run_scenario
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.ir_walk import descend, every_rule, rewrite
from lorelaw.runtime.program import Program

_Rule = TypeVar("_Rule", ir.Event, ir.Reaction, ir.Hook)


class Mutant(NamedTuple):
    """A statement in the source, and the rules that contain it. An action's statement can be in many rules."""

    statement: ir.Require | ir.Assign
    rules: tuple[ir.Rule, ...]


class Catch(NamedTuple):
    """What detects a mutant: a `broken` or `unproved` claim, a failing `scenario`, or the `types` of later lines."""

    how: Literal["broken", "unproved", "scenario", "types"]
    by: str = ""


def mutants(rules: ir.Rules) -> list[Mutant]:
    """The mutants, in source order."""
    found: dict[ir.Span, Mutant] = {}
    for rule in every_rule(rules):
        for at, node in {n.at: n for n in descend(rule.body) if isinstance(n, ir.Require | ir.Assign)}.items():
            statement, users = found.get(at, Mutant(node, ()))
            found[at] = Mutant(statement, (*users, rule))
    return [found[at] for at in sorted(found, key=lambda at: (at.file, at.line, at.column))]


class Mutator:
    """Judges a game's mutants. Only a claim that passed in `report`, the game's own verdicts, can detect one."""

    def __init__(self, bundle: Bundle, report: Report, proof_cache: ProofCache) -> None:
        self._bundle = bundle
        self._game = Dependencies(bundle.rules)
        self._memory = proof_cache
        self._proved = {finding.id: finding for finding in report.findings if finding.verdict == "proved"}
        program = Program(bundle.rules)
        outcomes = (run_scenario(program, bundle, scenario) for scenario in bundle.scenarios)
        self._passed = [outcome for outcome in outcomes if not outcome.failure]

    def catch(self, mutant: Mutant) -> Catch | None:
        """The best evidence against a mutant: a broken claim, then a scenario, then a proof that is lost."""
        if _rules_out_none(mutant):
            return Catch("types")
        bundle = replace(self._bundle, rules=_without(self._bundle.rules, mutant))
        doubts: list[Catch] = []
        with open_context(self._game.with_steps(bundle.rules), self._memory) as context:
            # Once a scenario detects the mutant, a long search could only replace that evidence with a claim's name.
            played = list(islice(self._scenarios(context, bundle, mutant), 1))
            for catch in chain(self._claims(context, bundle, mutant, "glance" if played else "hasty"), played):
                if catch.how != "unproved":
                    return catch
                doubts.append(catch)
        return doubts[0] if doubts else None

    def _claims(self, context: CheckContext, bundle: Bundle, mutant: Mutant, effort_level: Effort) -> Iterator[Catch]:
        starts = Starts(context, bundle.worlds)
        safety = Safety(context, starts, self._proved.__contains__, effort_level=effort_level)
        verdicts = safety.verdicts
        yield from (
            Catch("broken" if verdict == "broken" else "unproved", claim) for claim, verdict in verdicts.items()
        )
        if verdicts:
            return
        secrets = self._proved.keys() & map(secrecy_id, mutant.rules)
        findings = list(secrecy_findings(context, safety.facts, secrets.__contains__))
        # Dropping a `require` leaves every known story playable. In a large game, searching for new ones would take too
        # long.
        if isinstance(mutant.statement, ir.Assign) and is_small(context.game):
            sought = Reachability(context, bundle, starts, set(self._lost_stories(context)).__contains__)
            sought.finish(context, safety.facts)
            findings += sought.findings()
        yield from (Catch(finding.verdict, finding.id) for finding in findings if finding.verdict != "proved")

    def _lost_stories(self, context: CheckContext) -> Iterator[str]:
        for goal in sought_goals(context.game):
            story = self._proved[goal.id].story if goal.id in self._proved else None
            if story and not show(context.program, goal, trail_of(context.program, story, {})):
                yield goal.id

    def _scenarios(self, context: CheckContext, bundle: Bundle, mutant: Mutant) -> Iterator[Catch]:
        for outcome in self._passed:
            refused_by_it = any(require.at == mutant.statement.at for require in outcome.refusals)
            if refused_by_it or isinstance(mutant.statement, ir.Assign):
                failure = run_scenario(context.program, bundle, outcome.scenario).failure
                if failure:
                    broken = [claim for claim in failure.claims if claim in self._proved]
                    yield Catch("broken", broken[0]) if broken else Catch("scenario", outcome.scenario.name)


def _rules_out_none(mutant: Mutant) -> bool:
    """Whether this is a `require` without which later lines would read through `none`, and not compile."""
    for rule in mutant.rules if isinstance(mutant.statement, ir.Require) else ():
        nodes = list(descend(rule.body))
        for index, node in enumerate(nodes):
            if isinstance(node, ir.Require) and node.at == mutant.statement.at:
                inside = list(descend(node))
                sides = [side for each in inside if isinstance(each, ir.Compare) for side in (each.left, each.right)]
                if any(isinstance(each, ir.Unwrap) and each.operand in sides for each in nodes[index + len(inside) :]):
                    return True
    return False


def _without(rules: ir.Rules, mutant: Mutant) -> ir.Rules:
    at = mutant.statement.at

    def drop(node: ir.Node) -> ir.Node:
        return ir.If(ir.TRUE, (), (), at) if isinstance(node, ir.Require | ir.Assign) and node.at == at else node

    def changed(steps: tuple[_Rule, ...]) -> tuple[_Rule, ...]:
        return tuple(rewrite(rule, drop) if any(rule is each for each in mutant.rules) else rule for rule in steps)

    return replace(rules, events=changed(rules.events), reactions=changed(rules.reactions), hooks=changed(rules.hooks))
