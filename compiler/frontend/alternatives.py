"""Lowers the expressions that give one of several values: `if`, `match` and `otherwise`."""

from collections.abc import Sequence

from msgspec.structs import replace

from lorelaw.compiler.frontend import folding
from lorelaw.compiler.frontend.checker import Checker
from lorelaw.compiler.frontend.match_coverage import Coverage
from lorelaw.compiler.frontend.ranges import require_small
from lorelaw.compiler.frontend.scope import Scope
from lorelaw.compiler.frontend.types import Typed
from lorelaw.compiler.frontend.unification import coerce, common_type, needs_context, typed_pair
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake

_ONE_TYPE = "Both must give the same type of value."


def choice(checker: Checker, expr: s.Choice, scope: Scope, hint: ir.Type | None) -> Typed:
    """`if … then … else`."""
    test = checker.check(expr.test, scope, ir.BOOL)
    scopes = scope.assuming(test), scope.assuming(test, holds=False)
    then, other = typed_pair(checker, (expr.then, expr.otherwise), scopes, hint)
    if plain(then.type) != plain(other.type):
        message = f"`then` gives {describe(then.type)}, but `else` gives {describe(other.type)}."
        raise mistake(Code.TYPE_MISMATCH, expr.otherwise.span, message, _ONE_TYPE)
    type = common_type(then, other)
    values = coerce(then, type, expr.then, scope), coerce(other, type, expr.otherwise, scope)
    return Typed(folding.choice(test, *values), type)


def otherwise(checker: Checker, expr: s.Otherwise, scope: Scope, hint: ir.Type | None) -> Typed:
    """`left otherwise right`."""
    left, right = typed_pair(checker, (expr.left, expr.right), (scope, scope), hint)
    is_narrowed = isinstance(left.value, ir.Unwrap)
    if not isinstance(left.type, ir.OptionalType) and not is_narrowed and not scope.call:
        help = "Remove `otherwise` and what follows it. It is for a value with `?`, such as the result of `max`."
        raise mistake(Code.TYPE_MISMATCH, expr.left.span, f"{scope.game.quote(expr.left)} is never `none`.", help)
    if plain(left.type) != plain(right.type):
        message = f"The left of `otherwise` is {describe(plain(left.type))}, but the right is {describe(right.type)}."
        raise mistake(Code.TYPE_MISMATCH, expr.right.span, message, _ONE_TYPE)
    match left.value:
        case value if not isinstance(left.type, ir.OptionalType):
            return Typed(coerce(left, right.type, expr.left, scope), right.type)
        case ir.Lit(None):
            return right
        case ir.Wrap(value):
            return Typed(coerce(Typed(value, plain(left.type)), right.type, expr.left, scope), right.type)
        case value:
            lowered = ir.Otherwise(value, right.value)
            scope.game.absence_tests[id(lowered)] = lowered, ir.Compare("==", value, ir.Lit(None, left.type))
            return Typed(lowered, right.type)


def match(checker: Checker, expr: s.Match, scope: Scope, hint: ir.Type | None) -> Typed:
    """`match`, as a chain of `Cond`. The last arm needs no test, because the arms cover every value."""
    with scope.game.flawless():
        subject = checker.single(expr.subject, scope, None)
        require_small(subject.value, sum(len(arm.patterns) for arm in expr.arms) * 3, expr.subject.span)
        coverage = Coverage(expr, subject.type, scope.game)
        tests, scopes = [], []
        for arm in expr.arms:
            coverage.begin(arm)
            cases = [_case(checker, pattern, subject, coverage, scope) for pattern in arm.patterns]
            tests.append(folding.logic("or", cases) if cases else ir.TRUE)
            scopes.append(scope.assuming(tests[-1]))
            scope = scope.assuming(tests[-1], holds=False)
    coverage.require_complete()
    values, type = _arm_values(checker, expr.arms, scopes, hint)
    result = values[-1]
    for test, value in zip(tests[-2::-1], values[-2::-1], strict=True):
        result = folding.choice(test, value, result)
    return Typed(result, type)


def _case(checker: Checker, pattern: s.Expr, subject: Typed, coverage: Coverage, scope: Scope) -> ir.Expr:
    """The test that the subject fits one pattern."""
    if isinstance(pattern, s.Constant) and pattern.value is None and isinstance(subject.value, ir.Unwrap):
        return ir.FALSE
    if not isinstance(pattern, s.Range):
        value = _constant(checker, pattern, subject.type, scope)
        coverage.add_value(pattern, value.value)
        compared = value if value.type == subject.type else ir.Wrap(value)
        return folding.comparison("==", subject.value, compared)
    if plain(subject.type) != ir.INT:
        message = f"A range fits only a number, and this `match` is on {describe(subject.type)}."
        raise mistake(Code.TYPE_MISMATCH, pattern.span, message, "List the values with commas: `a, b -> …`.")
    low, high = (_constant(checker, end, ir.INT, scope) for end in (pattern.low, pattern.high))
    coverage.add_range(pattern, folding.number(low) or 0, folding.number(high) or 0)
    return folding.in_range(subject.value, subject.type, low, high)


def _constant(checker: Checker, pattern: s.Expr, type: ir.Type, scope: Scope) -> ir.Lit:
    word = pattern.text if isinstance(pattern, s.Name) and needs_context(pattern, scope) else ""
    if word in ("_", "default", "otherwise") and word not in scope.game.positions:
        help = "Write `else -> …` for all other values."
        raise mistake(Code.SYNTAX, pattern.span, f"`{word}` does not stand for all other values.", help)
    with scope.game.flawless():
        value = checker.check(pattern, replace(scope, constant=True), type)
    value = value.operand if isinstance(value, ir.Wrap) else value
    if not isinstance(value, ir.Lit):
        help = "An arm lists fixed values. To compare with something that changes, write `if … then … else`."
        raise mistake(Code.NOT_CONSTANT, pattern.span, f"{scope.game.quote(pattern)} is not a fixed value.", help)
    return value


def _arm_values(
    checker: Checker, arms: Sequence[s.Arm], scopes: Sequence[Scope], hint: ir.Type | None
) -> tuple[list[ir.Expr], ir.Type]:
    """The value of each arm, and their common type, which the first arm with a type of its own decides."""
    written = [(arm.value, scope) for arm, scope in zip(arms, scopes, strict=True)]
    ranked = sorted(range(len(arms)), key=lambda index: (needs_context(*written[index]), s.is_none(written[index][0])))
    lead = checker.single(*written[ranked[0]], hint)
    found = [lead if index == ranked[0] else checker.single(*each, lead.type) for index, each in enumerate(written)]
    for arm, each in zip(arms, found, strict=True):
        if plain(each.type) != plain(lead.type):
            message = f"This arm gives {describe(each.type)}, but another gives {describe(lead.type)}."
            raise mistake(Code.TYPE_MISMATCH, arm.value.span, message, "Every arm must give the same type of value.")
    type = common_type(*found)
    return [coerce(each, type, *place) for each, place in zip(found, written, strict=True)], type
