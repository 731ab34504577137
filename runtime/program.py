"""A game's rules, ready to run. Each part becomes a closure when it is first needed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from operator import itemgetter
from typing import TYPE_CHECKING, cast

from lorelaw.contracts import ir
from lorelaw.contracts.effects import Effects
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import envelope_of, every_rule, kind_of, plain
from lorelaw.runtime.expression_compiler import ExpressionCompiler
from lorelaw.runtime.expressions import compile_expression
from lorelaw.runtime.queries import compile_query
from lorelaw.runtime.sparse_map import Key, Keys
from lorelaw.runtime.state import OLD, Env, Evaluator, State, Value

if TYPE_CHECKING:
    from lorelaw.contracts.safe_words import SafeWordConditions
    from lorelaw.runtime.step_cache import StepCache


class Program(ExpressionCompiler):
    """The declarations by name, and the meaning of expressions."""

    def __init__(self, rules: ir.Rules) -> None:
        super().__init__(rules)
        self.effects = Effects(self)
        self.targets = {slot.name: kind for slot in rules.slots if (kind := kind_of(slot.type))}
        """The kind that each slot of references refers to."""
        self.envelope = envelope_of(rules)
        self.step_cache: StepCache | None = None
        """A search sets this. A session never plays a step twice."""

    @cached_property
    def safe_words(self) -> "SafeWordConditions":
        from lorelaw.contracts.safe_words import safe_word_conditions  # Most commits hold no safe word.

        return safe_word_conditions(self.rules, self.effects)

    def rule(self, name: str) -> ir.Rule:
        """The event, reaction or hook of that name."""
        return self.events.get(name) or {rule.name: rule for rule in every_rule(self.rules)}[name]

    def compile(self, expr: ir.Expr) -> Evaluator:
        """`expr` as a function of a state and of an environment, which it may add to."""
        return self.once(compile_expression, expr)

    def evaluate(
        self, expr: ir.Expr, state: State, env: Mapping[str, Value] | None = None, old: State | None = None
    ) -> Value:
        """The value of `expr`. Without `old`, nothing has changed."""
        return cast(Value, compile_expression(self, expr)(state, {**(env or {}), OLD: old or state}))

    def bindings(
        self,
        binders: Sequence[ir.Binder],
        where: ir.Expr | None,
        state: State,
        env: Mapping[str, Value] | None = None,
        old: State | None = None,
    ) -> list[dict[str, Scalar]]:
        """Each binding that meets `where`, in order."""
        scope: Env = {**(env or {}), OLD: old or state}
        matches = compile_query(self, binders, where or ir.TRUE)(state, scope)
        return [{binder.name: scope[binder.name] for binder in binders} for _ in matches]

    def domain(self, of: ir.Type, state: State) -> Sequence[Key]:
        """The values of a key's type, in order: the ids of a kind, the members of an enum or a range of integers."""
        if isinstance(of, ir.IntType):
            assert of.low is not None
            assert of.high is not None
            return range(of.low, of.high + 1)
        assert isinstance(of, ir.KindType | ir.EnumType)
        return state.ids(of.name) if isinstance(of, ir.KindType) else self.enums[of.name].members

    def places(self, slot: ir.Slot, state: State) -> Iterator[Keys]:
        """Every combination of a slot's keys."""
        return product(*(self.domain(key.type, state) for key in slot.keys))

    def reads(self, *nodes: ir.Node) -> frozenset[str]:
        """The slots and kinds on which `nodes` can depend."""
        return frozenset().union(*map(self.effects.reads, nodes))

    def stamp(self, *nodes: ir.Node) -> Callable[[State], object]:
        """A cheap cache key for a state: two keys are equal only if `nodes` read the same values in both states."""
        names = self.reads(*nodes)
        if not names:
            return lambda state: ()
        pick = itemgetter(*names)
        return lambda state: pick(state.tables)

    def type_of(self, expr: ir.Expr, scope: Mapping[str, ir.Type]) -> ir.Type:
        """The type of `expr`, given those of its variables."""
        match expr:
            case ir.Lit():
                return expr.type
            case ir.SetOf():
                return ir.SetType(expr.inner)
            case ir.Var():
                return scope[expr.name]
            case ir.Read():
                return self.slots[expr.slot].type
            case ir.Call():
                return self.defs[expr.name].type
            case ir.Cond(then=inner) | ir.Old(inner) | ir.Openly(inner):
                return self.type_of(inner, scope)
            case ir.Wrap():
                return ir.OptionalType(plain(self.type_of(expr.operand, scope)))
            case ir.Unwrap():
                return plain(self.type_of(expr.operand, scope))
            case ir.First():
                return ir.OptionalType(expr.type)
            case ir.Filter():
                return ir.SetType(expr.binder.type)
            case ir.Range():
                return ir.SetType(ir.INT)
            case ir.Otherwise():
                return self.type_of(expr.right, scope)
            case ir.Attribute():
                return dict(self.enums[expr.enum].attributes)[expr.name][0].type
            case ir.Arith() | ir.Ordinal() | ir.Abs() | ir.Drawn():
                return ir.INT
            case ir.Quant():
                return ir.INT if expr.op in ("count", "sum") else ir.BOOL
            case ir.Not() | ir.Logic() | ir.Compare() | ir.Member() | ir.Sees() | ir.SeesEntity():
                return ir.BOOL
