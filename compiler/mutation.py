"""Mutation testing: drops one statement or clause at a time, and finds the claim or scenario that detects it."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import astuple, replace

from lorelaw.compiler.printer import Printer
from lorelaw.compiler.prover.context import CheckContext, open_context
from lorelaw.compiler.prover.counterexamples.bounds import is_small
from lorelaw.compiler.prover.counterexamples.replay import show
from lorelaw.compiler.prover.counterexamples.stories import trace_of
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proof_cache import ProofCache
from lorelaw.compiler.prover.proofs.goals import sought_goals
from lorelaw.compiler.prover.proofs.secrecy import secrecy_id
from lorelaw.compiler.prover.report import Report
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.prover.verdicts.reachability import Reachability
from lorelaw.compiler.prover.verdicts.safety import Effort, Safety
from lorelaw.compiler.prover.verdicts.secrecy import Secrecy
from lorelaw.compiler.simulation.scenarios import run_scenario
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.ir_walk import descend, every_rule, rewrite
from lorelaw.runtime.program import Program

_Rule = TypeVar("_Rule", ir.Event, ir.Reaction, ir.Hook)


Clause = Literal["where", "order", "keep", "weight"]
"""The name of an optional field that a mutant leaves out."""

_CLAUSES: dict[type, tuple[Clause, ...]] = {
    ir.Dice: ("keep",),
    ir.Pick: ("where", "weight"),
    ir.Shuffle: ("where",),
    ir.ForInOrder: ("where", "order"),
    ir.First: ("where", "order"),
}
_CLAUSE_TEXT = {"where": "where …", "order": "order by …", "keep": "keep …", "weight": "the weight"}


class Mutant(NamedTuple):
    """A statement in the source, and the rules that contain it. An action's statement can be in many rules.

    With a `clause`, the statement stays, and only that clause is dropped from it or from the `first` in its value.
    """

    statement: ir.Stmt
    rules: tuple[ir.Rule, ...]
    clause: Clause | None = None

    @property
    def drops_require(self) -> bool:
        """Whether what is dropped is a `require`."""
        return isinstance(self.statement, ir.Require)

    def text(self, rules: ir.Rules) -> str:
        """What is dropped, in short."""
        match self.statement:
            case _ if self.clause:
                return _CLAUSE_TEXT[self.clause]
            case ir.Require(code=code):
                return f"require … else {code}"
            case ir.Assign(place, ir.Drawn() | ir.Wrap(ir.Drawn())) if self._is_shuffle():
                return f"shuffle … into {Printer(rules).text(place)}"
            case ir.Assign(place):
                return f"{Printer(rules).text(place)} = …"
            case statement:
                assert isinstance(statement, ir.Update)
                return f"{statement.name} = …"

    def _is_shuffle(self) -> bool:
        return any(isinstance(node, ir.Shuffle) and node.at == self.statement.at for node in descend(self.rules[0]))


class Catch(NamedTuple):
    """What detects a mutant: a `broken` or `unproved` claim, a failing `scenario`, or the `types` of later lines."""

    how: Literal["broken", "unproved", "scenario", "types"]
    by: str = ""


def mutants(rules: ir.Rules) -> list[Mutant]:
    """In the order in which they are written."""
    found: dict[tuple[ir.Span, Clause | None], Mutant] = {}
    for rule in every_rule(rules):
        for (at, clause), node in {(node.at, clause): node for node, clause in _droppable(rule)}.items():
            earlier = found.get((at, clause), Mutant(node, (), clause))
            found[at, clause] = earlier._replace(rules=(*earlier.rules, rule))
    return [found[key] for key in sorted(found, key=lambda key: (*astuple(key[0]), key[1] or ""))]


def _droppable(rule: ir.Rule) -> Iterator[tuple[ir.Stmt, Clause | None]]:
    """A `return` is not dropped. Its locals are declared where the action is called."""
    statements = [node for node in descend(rule.body) if isinstance(node, ir.Stmt)]
    calls = {each.at for each in statements if isinstance(each, ir.If)}
    variables = {each.name for each in statements if isinstance(each, ir.Let) and each.at not in calls}
    for each in statements:
        if isinstance(each, ir.Require | ir.Assign) or (isinstance(each, ir.Update) and each.name in variables):
            yield each, None
        holder = _clause_holder(each)
        clauses = (clause for clause in _CLAUSES.get(type(holder), ()) if getattr(holder, clause))
        yield from ((each, clause) for clause in clauses if clause != "order" or not _is_extreme(holder))


def _clause_holder(statement: ir.Stmt) -> ir.Node:
    """The first `First` in the value that a statement stores, or else the statement."""
    value = [statement.value] if isinstance(statement, ir.Let | ir.Assign | ir.Update) else []
    return next((node for node in descend(value) if isinstance(node, ir.First)), statement)


def _is_extreme(node: ir.Node) -> bool:
    """Whether `node` is a `max` or a `min`, whose order is not written."""
    return isinstance(node, ir.First) and node.value != ir.Var(node.binders[0].name)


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
            for catch in chain(self._claims(context, bundle, mutant, "shallow" if played else "first_fault"), played):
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
        findings = Secrecy(context, starts, secrets.__contains__).findings(safety.facts)
        # Without a `require` every story still plays. In a large game, looking for new ones would take too long.
        if not mutant.drops_require and is_small(context.game):
            sought = Reachability(context, bundle, starts, set(self._lost_stories(context)).__contains__)
            findings += (finding for batch in sought.finish(context, safety.facts) for finding in batch)
        yield from (Catch(finding.verdict, finding.id) for finding in findings if finding.verdict != "proved")

    def _lost_stories(self, context: CheckContext) -> Iterator[str]:
        for goal in sought_goals(context.game):
            story = self._proved[goal.id].story if goal.id in self._proved else None
            if story and not show(context.program, goal, trace_of(context.program, story, {})):
                yield goal.id

    def _scenarios(self, context: CheckContext, bundle: Bundle, mutant: Mutant) -> Iterator[Catch]:
        for outcome in self._passed:
            refused_by_it = any(require.at == mutant.statement.at for require in outcome.refusals)
            if refused_by_it or not mutant.drops_require:
                failure = run_scenario(context.program, bundle, outcome.scenario).failure
                if failure:
                    broken = [claim for claim in failure.claims if claim in self._proved]
                    yield Catch("broken", broken[0]) if broken else Catch("scenario", outcome.scenario.name)


def _rules_out_none(mutant: Mutant) -> bool:
    """Whether this is a `require` or a `where` without which later code would read through `none`, and not compile."""
    if mutant.clause == "where":
        holder = _clause_holder(mutant.statement)
        tests = (each for each in descend(getattr(holder, mutant.clause)) if isinstance(each, ir.Compare))
        tested = [side for each in tests for side in (each.left, each.right)]
        rest = descend(_dropping(holder, mutant.clause))
        return any(isinstance(each, ir.Unwrap) and each.operand in tested for each in rest)
    for rule in mutant.rules if isinstance(mutant.statement, ir.Require) else ():
        nodes = list(descend(rule.body))
        for index, node in enumerate(nodes):
            if isinstance(node, ir.Require) and node.at == mutant.statement.at:
                inside = list(descend(node))
                sides = [side for each in inside if isinstance(each, ir.Compare) for side in (each.left, each.right)]
                if any(isinstance(each, ir.Unwrap) and each.operand in sides for each in nodes[index + len(inside) :]):
                    return True
    return False


def _dropping(node: ir.Node, clause: Clause) -> ir.Node:
    return replace(node, **{clause: None})


def _without(rules: ir.Rules, mutant: Mutant) -> ir.Rules:
    at, clause = mutant.statement.at, mutant.clause
    # A shuffle's loop has the same `where`.
    forms = (ir.Shuffle, ir.For) if isinstance(mutant.statement, ir.Shuffle) else (type(mutant.statement),)

    def drop(node: ir.Node) -> ir.Node:
        if not isinstance(node, ir.Stmt) or type(node) not in forms or node.at != at:
            return node
        if clause is None:
            return ir.If(ir.TRUE, (), (), at)
        holder = _clause_holder(node)
        return rewrite(node, lambda each: _dropping(each, clause) if each == holder else each)

    def changed(steps: tuple[_Rule, ...]) -> tuple[_Rule, ...]:
        return tuple(rewrite(rule, drop) if any(rule is each for each in mutant.rules) else rule for rule in steps)

    return replace(rules, events=changed(rules.events), reactions=changed(rules.reactions), hooks=changed(rules.hooks))
