"""Testing claims on concrete states: for worlds, for rules that run unproved, and for stories."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, LorelawError, printable
from lorelaw.runtime.messages import show
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import compile_query, conjoin
from lorelaw.runtime.state import OLD, Env, State, Value
from lorelaw.runtime.steps import Step

_Test = Callable[[State, State, str | None], bool]
"""Takes a state, the old state and the actor."""
_Judged = tuple[ir.Claim, _Test]


class Violation(NamedTuple):
    """A claim that is false in `state`. There is no `step` at the start or the end of a turn."""

    claim: ir.Claim
    state: State
    old: State
    step: Step | None


class Bound(NamedTuple):
    """A variable's type and value."""

    type: ir.Type
    value: Value


class Watcher:
    """Judges claims as turns are played. A strict watcher refuses the turn at the first broken claim."""

    def __init__(self, program: Program, strict: bool = True, claims: Iterable[ir.Claim] | None = None) -> None:
        self.steps: list[Step] = []
        self.violations: list[Violation] = []
        self.reached: set[str] = set()
        """The `possible` claims that have been true."""
        self._program = program
        self._strict = strict
        self._claims: dict[str, list[_Judged]] = {"invariant": [], "step": [], "turn": [], "possible": []}
        for claim in program.rules.claims if claims is None else claims:
            self._claims.setdefault(claim.form, []).append((claim, program.once(_judgement, claim)))

    def see_state(self, state: State) -> None:
        """Judges a state that no step made."""
        self._note_reached(state)
        self._judge(self._claims["invariant"], state, state, None, "")

    def see_step(self, step: Step, path: str = "") -> None:
        """Judges an event, a hook or the firing of a reaction."""
        self.steps.append(step)
        self._note_reached(step.after)
        claims = self._claims["invariant"]
        if not (isinstance(step.rule, ir.Event) and step.rule.by == "admin"):
            claims = claims + [each for each in self._claims["step"] if not each[0].on or step.rule.name in each[0].on]
        self._judge(claims, step.after, step.old, step, path)

    def see_turn(self, state: State, old: State) -> None:
        """Judges the end of a turn of the story."""
        self._judge(self._claims["turn"], state, old, None, "")

    def _note_reached(self, state: State) -> None:
        for claim, test in self._claims["possible"]:
            if claim.id not in self.reached and test(state, state, None):
                self.reached.add(claim.id)

    def _judge(self, claims: Sequence[_Judged], state: State, old: State, step: Step | None, path: str) -> None:
        actor = step.actor if step else None
        broken = [claim for claim, test in claims if not test(state, old, actor)]
        self.violations += [Violation(claim, state, old, step) for claim in broken]
        if broken and self._strict:
            details = [
                explain(claim, witness(self._program, claim.test, state, {ir.ACTOR: actor}, old), path)
                for claim in broken
            ]
            raise violation(f"`{step.rule.name}`" if step else "The turn", broken, details)


def holds(program: Program, claim: ir.Claim, state: State, old: State | None = None, actor: str | None = None) -> bool:
    """Whether a claim's test is true."""
    return program.once(_judgement, claim)(state, old or state, actor)


def broken_claims(program: Program, state: State, claims: Iterable[ir.Claim]) -> list[ir.Claim]:
    """Those of `claims` that are false in `state`."""
    return [claim for claim in claims if not holds(program, claim, state)]


def starting_claims(rules: ir.Rules) -> list[ir.Claim]:
    """What a world must meet to start: every `initially` and every invariant."""
    return [claim for claim in rules.claims if claim.form in ("initially", "invariant")]


def may_start(program: Program, state: State) -> bool:
    """Whether a game could start in `state`."""
    return not broken_claims(program, state, starting_claims(program.rules))


def witness(
    program: Program, test: ir.Expr, state: State, env: Mapping[str, Value] | None = None, old: State | None = None
) -> dict[str, Bound]:
    """The first binding at which a false `test` fails, for each `all` and `no` that leads to the failure."""
    scope: Env = {**(env or {}), OLD: old or state}
    found: dict[str, Bound] = {}
    while True:
        match test:
            case ir.Quant("all" | "no" as op, binders, body, where):
                fails = conjoin(where, ir.Not(body) if op == "all" else body)
                if not any(compile_query(program, binders, fails)(state, scope)):
                    return found
                found |= {binder.name: Bound(binder.type, scope[binder.name]) for binder in binders}
                test = body if op == "all" else ir.FALSE
            case ir.Not(ir.Quant("some", binders, body, where)):
                test = ir.Quant("no", binders, body, where)
            case ir.Logic("and", operands):
                test = next((part for part in operands if not program.compile(part)(state, scope)), ir.FALSE)
            case ir.Logic("implies", (_, conclusion)):
                test = conclusion
            case _:
                return found


def explain(claim: ir.Claim, binding: Mapping[str, Bound], path: str) -> Detail:
    """A detail that names a false claim, and the binding at which it is false."""
    values = ", ".join(f"{name} = {printable(show(bound.value))}" for name, bound in binding.items())
    place = f"See {claim.at.file}:{claim.at.line}."
    return Detail(path, f"`{claim.id}` is false{f' for {values}' if values else ''}.", f"{claim.doc} {place}".strip())


def violation(subject: str, claims: Sequence[ir.Claim], details: Sequence[Detail]) -> LorelawError:
    """The error for something that breaks `claims`."""
    ids = [claim.id for claim in claims]
    message = f"{subject} breaks {', '.join(f'`{name}`' for name in ids)}."
    return LorelawError("INVARIANT_VIOLATION", message, details, extra={"claims": ids})


def claims_of(error: LorelawError) -> list[str]:
    """The ids of the claims that an error reports as broken."""
    claims = error.extra.get("claims")
    return [str(claim) for claim in claims] if isinstance(claims, list) else []


def _judgement(program: Program, claim: ir.Claim) -> _Test:
    """A claim's test, which is run again only when something that it reads has been written."""
    test, stamp = program.compile(claim.test), program.stamp(claim.test)
    looks_back = claim.form in ("step", "turn")
    last: tuple[object, bool] = (None, False)

    def judge(state: State, old: State, actor: str | None) -> bool:
        nonlocal last
        inputs = (stamp(state), stamp(old), actor) if looks_back else stamp(state)
        known = last
        if known[0] != inputs:
            known = last = (inputs, test(state, {OLD: old, ir.ACTOR: actor}))
        return known[1]

    return judge
