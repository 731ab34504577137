"""Why a claim is `unproved`, and what a designer can do about it. Each cause named is one that the rules have."""

from collections.abc import Sequence

from lorelaw.compiler.printer import Printer
from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bmc import DEEP
from lorelaw.compiler.prover.counterexamples.format import at_line
from lorelaw.compiler.prover.counterexamples.induction_failure import counterexample_to_induction
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal
from lorelaw.compiler.prover.report import Finding
from lorelaw.compiler.prover.verdicts.strategy import Strategy
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, statements_in, written_name

_SEARCHED = f"No story breaks it within {DEEP} moves in a small world, or in random play."
_MENDS = {ir.Event: "add a `require`", ir.Reaction: "narrow the reaction's condition", ir.Hook: "add an `if`"}


def unproved_finding(context: CheckContext, strategy: Strategy, goal: Goal, at: ir.Span) -> Finding:
    def finding(message: str, advice: str) -> Finding:
        return Finding(goal.id, "unproved", at, message, advice)

    rules = strategy.failed[goal]
    if premises := strategy.unproved_premises(goal):
        names = " and ".join(f"`{each.id}`" for each in premises)
        verb = "are" if premises[1:] else "is"
        return finding(f"This would follow from {names}, which {verb} not proved.", "Mend that first.")
    if goal is SETTLES:
        names = ", ".join(f"`{rule.name}`" for rule in rules)
        message = f"Nothing was found that {names} must use up by firing. {_SEARCHED}"
        return finding(message, "Let each make its own condition false, or count down to it.")
    if goal.form == "turn":
        return finding(
            f"It follows neither from the invariants nor from what is known to last through a turn. {_SEARCHED}",
            "Add a `turn` claim that is true after each event of a turn and implies this one, or an invariant.",
        )
    for rule in rules:
        if found := counterexample_to_induction(context, goal, rule, strategy.assumed):
            advice = (
                f"If play cannot reach that state, add an invariant that says why. If it can, {_MENDS[type(rule)]}."
            )
            return Finding(goal.id, "unproved", at, _fails_at(rule), advice, tuple(found[1]), evidence=found[0])
    return finding(
        _fails_at(rules[0]), f"No small world blocks the proof. {hardest_part(context, rules[0], [goal.test])}"
    )


def hardest_part(context: CheckContext, rule: ir.Rule, tests: Sequence[ir.Expr] = ()) -> str:
    """The likeliest reason why z3 can neither prove a step nor find a small counterexample, with advice."""
    game, text = context.game, Printer(context.game.rules).text
    roots = [*tests, rule]
    nodes = list(descend([*roots, *(definition for root in roots for definition in game.called(root))]))
    if loop := next((node for node in statements_in(rule.body) if isinstance(node, ir.ForInOrder)), None):
        return (
            f"No invariant was found for the loop ({at_line(context.program, loop.at)}). Write what each pass keeps "
            "as a claim of its own or, if the passes do not affect each other, leave out `in order`."
        )
    if product := next((node for node in nodes if isinstance(node, ir.Arith) and _is_nonlinear(node)), None):
        return f"z3 is weak at `{text(product)}`, in which both sides vary. Give each side a small range."
    if total := next((node for node in nodes if isinstance(node, ir.Quant) and _is_open_total(node)), None):
        return (
            f"It may fail only where `{text(total)}` is large, or need a fact about it that the prover lacks. "
            "Keep that number in a field of its own, with an invariant that says so."
        )
    return "It may fail only among many entities, or z3 reached its limit of work. Split the claim or the rule in two."


def _fails_at(rule: ir.Rule) -> str:
    return f"Induction fails at `{written_name(rule)}`, and no helper invariant was found that mends it. {_SEARCHED}"


def _is_nonlinear(node: ir.Arith) -> bool:
    varies = [not isinstance(side, ir.Lit) for side in (node.left, node.right)]
    return all(varies) if node.op == "*" else node.op in ("/", "%") and varies[1]


def _is_open_total(node: ir.Quant) -> bool:
    return node.op in ("count", "sum") and any(not isinstance(each.type, ir.EnumType) for each in node.binders)
