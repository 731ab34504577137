"""Proof goals: the properties that induction can be asked to show of every step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from lorelaw.compiler.prover.dependencies import Dependencies, is_admin
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import binders_of, row_of, statements_in, written_name
from lorelaw.runtime.state import State

_NOWHERE = ir.Span("", 0, 0)
STILL = ir.Event("", (), "gm", (), _NOWHERE)
"""A step that does nothing. What holds after it follows from the facts alone."""
PLAYER_STILL = ir.Event("", (), "player", (), _NOWHERE)
SAFE_WORD_STILL = ir.Event("", (), "player", (), _NOWHERE, meta=True, unblockable=True)


@dataclass(frozen=True, eq=False)
class Goal:
    """Something to show and, once it is shown, a fact to assume.

    An `invariant` is about one state, a `step` about two with one step between, and a `turn` goal about a state and
    the start of its turn. An `unblockable` rule is never refused, a rule within `bounds` meets each of its `Bound`s,
    and an `idle` one never happens.

    Two forms are only ever assumed: `rest` holds between turns, and `given` holds just before the step in question.
    """

    id: str
    form: Literal["invariant", "step", "turn", "unblockable", "bounds", "idle", "rest", "given"]
    test: ir.Expr = ir.TRUE
    on: tuple[str, ...] = ()
    sought: bool = False
    """Whether this is the opposite of a claim, so that the designer hopes for a story that breaks it."""
    start: State | None = None
    """The world from which that story must start, if not from any."""

    def binds(self, game: Dependencies, rule: ir.Rule) -> bool:
        """Whether the goal says anything about this rule."""
        if self.form in ("step", "turn") and (is_admin(rule) or rule is game.bare_reset):
            return False
        return rule.name in self.on if self.on else True

    def touched_by(self, game: Dependencies, rule: ir.Rule) -> bool:
        return not game.writes(rule).isdisjoint(game.reads(self.test))

    def violated(self, run: Run) -> Term:
        """That this step is taken and breaks the goal. Like a refutation, it must not be negated."""
        match self.form:
            case "unblockable":
                return t.both(run.offered, run.fresh, t.negate(run.passes))
            case "bounds":
                return run.out_of_bounds
            case "idle":
                return run.happens
            case "invariant" | "step" | "turn":
                return t.both(run.happens, run.refutation(self.test))
            case "rest" | "given":
                raise AssertionError("an assumption is no goal")


SETTLES = Goal("settles", "step")
"""Stands for that claim in a search for stories. It is proved by other means."""


def invariants(claims: Iterable[ir.Claim]) -> list[Goal]:
    return [Goal(claim.id, "invariant", claim.test) for claim in claims]


def start_conditions(game: Dependencies) -> list[Goal]:
    """What a starting world may be taken to meet, whether or not the invariants among it are then kept."""
    blank = (
        Goal("", "invariant", for_all(slot.keys, ir.Compare("==", row_of(slot), slot.default)))
        for slot in game.reset_before_use
        if slot.default
    )
    return [*invariants([*game.claims("initially"), *game.claims("invariant")]), *blank]


def safety_goals(game: Dependencies) -> list[Goal]:
    """The claims that are broken by a single step."""
    steps = [Goal(claim.id, "step", claim.test, claim.on) for claim in game.claims("step")]
    safe_words = [event.name for event in game.rules.events if event.unblockable]
    unblockable = [Goal(f"unblockable:{name}", "unblockable", on=(name,)) for name in safe_words]
    bounded: dict[str, list[str]] = {}
    for rule in game.steps:
        if any(isinstance(node, ir.Bound) for node in statements_in(rule.body)):
            bounded.setdefault(f"bounds:{written_name(rule)}", []).append(rule.name)
    bounds = [Goal(name, "bounds", on=tuple(rules)) for name, rules in bounded.items()]
    return [*invariants(game.claims("invariant")), *steps, *unblockable, *bounds]


def sought_goals(game: Dependencies) -> list[Goal]:
    """The opposites of the claims that a story proves."""
    possible = [Goal(claim.id, "invariant", ir.Not(claim.test), sought=True) for claim in game.claims("possible")]
    rules: list[ir.Rule] = [*game.rules.events, *game.rules.reactions]
    return [*possible, *(Goal(f"fires:{rule.name}", "idle", on=(rule.name,), sought=True) for rule in rules)]


def for_all(params: Sequence[ir.Param], body: ir.Expr) -> ir.Expr:
    """`body` for every value of some keys, or of a reaction's parameters."""
    return quantified("all", params, body) if params else body


def quantified(op: ir.QuantOp, params: Sequence[ir.Param], body: ir.Expr, where: ir.Expr | None = None) -> ir.Quant:
    return ir.Quant(op, binders_of(params), body, where)
