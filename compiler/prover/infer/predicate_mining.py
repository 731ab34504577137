"""Predicate mining: the conditions and terms that a game's own rules and claims mention, as templates."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from lorelaw.compiler.prover.dependencies import Dependencies, conjuncts, is_players
from lorelaw.compiler.prover.infer.templates import Sort, Template, joined, placeholder, sort_of, substituted
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import children, descend, free_variables, plain, rewrite, row_of, statements_in
from lorelaw.runtime.program import Program

_MOST_VARIANTS = 16
_MOST_NODES = 60
_LONGEST_RANGE = 64
_MINED = (
    ir.Call | ir.Compare | ir.Quant | ir.Member | ir.Arith | ir.Sees | ir.SeesEntity
    | ir.First | ir.Otherwise | ir.Abs | ir.Attribute
)  # fmt: skip

_Scope = Mapping[str, ir.Type]


class Typed(NamedTuple):
    """A template and the type of its value."""

    template: Template
    type: ir.Type


def slot_reads(game: Dependencies, places: Iterable[str]) -> Iterator[Typed]:
    """A read of each slot among `places`."""
    wanted = set(places)
    for slot in (slot for slot in game.rules.slots if slot.name in wanted):
        scope = {key.name: key.type for key in slot.keys}
        yield from (Typed(each, slot.type) for each in _templates(game, row_of(slot), scope))


def mined(game: Dependencies, program: Program, tests: Sequence[ir.Expr], rules: Sequence[ir.Rule]) -> Iterator[Typed]:
    """The subexpressions of some claims and rules, and the preconditions of the rules."""
    for test in tests:
        yield from _subexpressions(game, program, test, {})
    called = {each.name: each for root in (*tests, *rules) for each in game.called(root)}
    for each in called.values():
        yield from _subexpressions(game, program, each.body, {param.name: param.type for param in each.params})
    for rule in rules:
        scope, aliases = _scope(game, rule), _aliases(rule)
        for expr in _expressions(rule):
            yield from _subexpressions(game, program, _expanded(expr, aliases), scope)
        yield from (Typed(each, ir.BOOL) for each in _preconditions(game, program, rule, scope, aliases))


def _templates(game: Dependencies, expr: ir.Expr, scope: _Scope) -> Iterator[Template]:
    """`expr` for each choice of the enum members that it mentions, if its other variables can be placeholders."""
    types = {name: scope.get(name) for name in free_variables(expr)}
    sorts = {name: sort for name, each in types.items() if (sort := _as_sort(game, each))}
    enums = {name: each for name, each in types.items() if isinstance(each, ir.EnumType)}
    if len(sorts) + len(enums) < len(types):
        return
    placeholders: dict[str, ir.Expr] = {name: placeholder(index) for index, name in enumerate(sorts)}
    choices = product(*([ir.Lit(member, each) for member in game.enums[each.name].members] for each in enums.values()))
    for members in islice(choices, _MOST_VARIANTS):
        yield Template(tuple(sorts.values()), substituted(expr, placeholders | dict(zip(enums, members, strict=True))))


def _as_sort(game: Dependencies, type_: ir.Type | None) -> Sort | None:
    """A kind, or a short range of integers that is the key of some table."""
    match type_:
        case ir.KindType():
            return type_
        case ir.IntType(int(low), int(high)) if high - low < _LONGEST_RANGE:
            return type_ if any(key.type == type_ for slot in game.rules.slots for key in slot.keys) else None
        case _:
            return None


def _type_of(declared: ir.Binder) -> ir.Type:
    return sort_of(declared) or declared.type


def _scope(game: Dependencies, rule: ir.Rule) -> dict[str, ir.Type]:
    scope = {param.name: param.type for param in rule.params}
    if game.rules.viewer and is_players(rule):
        scope[ir.ACTOR] = ir.KindType(game.rules.viewer.kind)
    for node in statements_in(rule.body):
        if isinstance(node, ir.For | ir.ForInOrder):
            scope |= {each.name: _type_of(each) for each in node.binders}
        elif isinstance(node, ir.Pick | ir.Shuffle):
            scope[node.binder.name] = _type_of(node.binder)
    return scope


def _aliases(rule: ir.Rule) -> dict[str, ir.Expr]:
    """What each `let` stands for, and for a single pick, any one of its candidates."""
    found: dict[str, ir.Expr] = {}
    for node in statements_in(rule.body):
        if isinstance(node, ir.Let) and not node.mutable:
            value = _expanded(node.value, found)
            # A binder must not be copied into its own scope.
            if not any(isinstance(each, ir.Binder) for each in descend(value)) and _is_small(value):
                found[node.name] = value
        elif isinstance(node, ir.Pick) and not node.count:
            found[node.name] = ir.Wrap(ir.Var(node.binder.name))
    return found


def _is_small(expr: ir.Expr) -> bool:
    return next(islice(descend(expr), _MOST_NODES, None), None) is None


def _expanded(expr: ir.Expr, aliases: Mapping[str, ir.Expr]) -> ir.Expr:
    """`expr` with its aliases written out, and without `openly`."""
    bound = {node.name for node in descend(expr) if isinstance(node, ir.Binder)}

    def expand(node: ir.Node) -> ir.Node:
        match node:
            case ir.Var(name) if name in aliases and bound.isdisjoint([name, *free_variables(aliases[name])]):
                return aliases[name]
            case ir.Openly(inner) | ir.Unwrap(ir.Wrap(inner)):
                return inner
            case _:
                return node

    return rewrite(expr, expand)


def _expressions(rule: ir.Rule) -> Iterator[ir.Expr]:
    if isinstance(rule, ir.Reaction):
        yield rule.test
    for node in statements_in(rule.body):
        match node:
            case ir.Require(expr) | ir.Bound(expr) | ir.If(expr):
                yield expr
            case ir.Let(value=expr) | ir.Update(value=expr) | ir.Assign(value=expr):
                yield expr
            case ir.For(where=where) | ir.ForInOrder(where=where) if where:
                yield where
            case ir.Pick(binder=candidate, where=where) | ir.Shuffle(binder=candidate, where=where):
                yield ir.Quant("count", (candidate,), ir.TRUE, where)
            case _:
                pass


def _subexpressions(game: Dependencies, program: Program, root: ir.Expr, outer: _Scope) -> Iterator[Typed]:
    for node, scope in _in_scope(root, outer):
        nested = isinstance(node, ir.Read) and any(not isinstance(key, ir.Var | ir.Lit) for key in node.keys)
        if isinstance(node, ir.Read if nested else _MINED) and set(free_variables(node)) <= scope.keys():
            type_ = program.type_of(node, scope)
            if not isinstance(type_, ir.SetType) and (safe := _self_contained(program, node, scope, type_ == ir.BOOL)):
                yield from (Typed(each, type_) for each in _templates(game, safe, scope))


def _in_scope(node: ir.Node, outer: _Scope) -> Iterator[tuple[ir.Node, _Scope]]:
    """Each node with the types of its variables. Two quantifiers may give one name different types."""
    yield node, outer
    parts = list(children(node))
    inner = {**outer, **{each.name: _type_of(each) for each in parts if isinstance(each, ir.Binder)}}
    for each in parts:
        yield from _in_scope(each, inner)


def _self_contained(program: Program, expr: ir.Expr, scope: _Scope, is_test: bool) -> ir.Expr | None:
    """`expr` with the tests for `none` that stood around it, or None if it means nothing in a single state."""
    nodes = list(descend(expr))
    if len(nodes) > _MOST_NODES or any(isinstance(node, ir.Old | ir.Openly) for node in nodes):
        return None
    free = set(free_variables(expr))
    optionals = [n.operand for n in reversed(nodes) if isinstance(n, ir.Unwrap) and free >= set(free_variables(n))]
    if optionals and not is_test:
        return None
    nones = ((each, ir.Lit(None, ir.OptionalType(plain(program.type_of(each, scope))))) for each in optionals)
    return joined("and", [*dict.fromkeys(ir.Compare("!=", *pair) for pair in nones), expr])


def _preconditions(
    game: Dependencies, program: Program, rule: ir.Rule, scope: _Scope, aliases: Mapping[str, ir.Expr]
) -> Iterator[Template]:
    """The guards of a rule with one or two parameters existentially quantified. They explain what the rule wrote."""
    tests = [rule.test] if isinstance(rule, ir.Reaction) else []
    tests += [statement.test for statement in rule.body if isinstance(statement, ir.Require)]
    parts = (part for test in tests for part in conjuncts(_expanded(test, aliases)))
    guards = [part for part in parts if set(free_variables(part)) <= scope.keys()]
    types = {name: each for name, each in scope.items() if isinstance(each, ir.KindType | ir.EnumType)}
    for bound in (*combinations(types, 1), *combinations(types, 2)):
        relevant = [guard for guard in guards if not set(free_variables(guard)).isdisjoint(bound)]
        # Some guards stop being true once the rule has happened, so each is left out in turn.
        for kept in [relevant, *(combinations(relevant, len(relevant) - 1) if relevant[1:] else ())]:
            body = _self_contained(program, joined("and", kept), scope, True)
            if body and set(bound) <= set(free_variables(body)):
                binders = tuple(ir.Binder(name, types[name]) for name in bound)
                yield from _templates(game, ir.Quant("some", binders, body), scope)
