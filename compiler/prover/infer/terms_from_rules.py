"""The pieces of a game's own rules from which helper invariants are made."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from lorelaw.compiler.prover.dependencies import Dependencies, conjuncts, is_players
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, free_variables, plain, rewrite, row_of
from lorelaw.runtime.program import Program

_MOST_VARIANTS = 16
_LARGEST = 60
"""The most nodes in a phrase."""


@dataclass(frozen=True)
class Phrase:
    """An expression about some entities. The one of kind `kinds[n]` is the variable `hole(n)`."""

    kinds: tuple[str, ...]
    expr: ir.Expr

    def about(self, entities: Sequence[ir.Expr]) -> ir.Expr:
        return substituted(self.expr, {hole(index).name: entity for index, entity in enumerate(entities)})


def hole(index: int) -> ir.Var:
    """A variable with a name that no rule can have."""
    return ir.Var(f"%{index}")


def substituted(expr: ir.Expr, values: Mapping[str, ir.Expr]) -> ir.Expr:
    return rewrite(expr, lambda node: values.get(node.name, node) if isinstance(node, ir.Var) else node)


def joined(op: str, operands: Sequence[ir.Expr]) -> ir.Expr:
    if not operands:
        return ir.TRUE if op == "and" else ir.FALSE
    return ir.Logic("and" if op == "and" else "or", tuple(operands)) if operands[1:] else operands[0]


def phrases(game: Dependencies, expr: ir.Expr, scope: Mapping[str, ir.Type]) -> Iterator[Phrase]:
    """`expr` for each choice of the members that it mentions, if all else that it mentions is entities."""
    names = free_variables(expr)
    types = [scope.get(name) for name in names]
    if not all(isinstance(each, ir.KindType | ir.EnumType) for each in types):
        return
    entities = [(name, each.name) for name, each in zip(names, types, strict=True) if isinstance(each, ir.KindType)]
    holes: dict[str, ir.Expr] = {name: hole(index) for index, (name, _) in enumerate(entities)}
    enums = {name: each for name, each in zip(names, types, strict=True) if isinstance(each, ir.EnumType)}
    choices = product(*([ir.Lit(member, each) for member in game.enums[each.name].members] for each in enums.values()))
    for _, members in zip(range(_MOST_VARIANTS), choices, strict=False):
        values = {**holes, **dict(zip(enums, members, strict=True))}
        yield Phrase(tuple(kind for _, kind in entities), substituted(expr, values))


def cells(game: Dependencies, places: Iterable[str]) -> Iterator[tuple[Phrase, ir.Type]]:
    """A read of each slot, with its type."""
    wanted = set(places)
    for slot in game.rules.slots:
        if slot.name in wanted:
            read = row_of(slot)
            yield from ((each, slot.type) for each in phrases(game, read, {key.name: key.type for key in slot.keys}))


def quoted(
    game: Dependencies, program: Program, tests: Sequence[ir.Expr], rules: Sequence[ir.Rule]
) -> Iterator[tuple[Phrase, ir.Type]]:
    """The conditions and numbers that some claims and rules mention, with their types."""
    for test in tests:
        yield from _parts(game, program, test, {})
    called = {each.name: each for root in (*tests, *rules) for each in game.called(root)}
    for definition in called.values():
        yield from _parts(game, program, definition.body, {param.name: param.type for param in definition.params})
    for rule in rules:
        scope = _scope(game, rule)
        for expr in _expressions(rule):
            yield from _parts(game, program, expr, scope)
        yield from ((each, ir.BOOL) for each in _occasions(game, program, rule, scope))


def _scope(game: Dependencies, rule: ir.Rule) -> dict[str, ir.Type]:
    scope = {param.name: param.type for param in rule.params}
    if game.rules.viewer and is_players(rule):
        scope[ir.ACTOR] = ir.KindType(game.rules.viewer.kind)
    loops = (node for node in descend(rule.body) if isinstance(node, ir.For))
    return scope | {binder.name: binder.type for loop in loops for binder in loop.binders}


def _expressions(rule: ir.Rule) -> Iterator[ir.Expr]:
    if isinstance(rule, ir.Reaction):
        yield rule.test
    for node in descend(rule.body):
        match node:
            case ir.Require(expr) | ir.If(expr) | ir.Let(value=expr) | ir.Assign(value=expr):
                yield expr
            case ir.For(where=where) if where:
                yield where
            case _:
                pass


def _parts(
    game: Dependencies, program: Program, root: ir.Expr, outer: Mapping[str, ir.Type]
) -> Iterator[tuple[Phrase, ir.Type]]:
    nodes = list(descend(root))
    scope = {**outer, **{node.name: node.type for node in nodes if isinstance(node, ir.Binder)}}
    for node in nodes:
        deep = isinstance(node, ir.Read) and any(not isinstance(key, ir.Var | ir.Lit) for key in node.keys)
        telling = deep or isinstance(
            node, ir.Call | ir.Compare | ir.Quant | ir.Member | ir.Arith | ir.Sees | ir.SeesEntity
        )
        if telling and isinstance(node, ir.Expr) and set(free_variables(node)) <= scope.keys():
            type_ = program.type_of(node, scope)
            safe = _self_contained(program, node, scope, type_ == ir.BOOL)
            yield from ((each, type_) for each in (phrases(game, safe, scope) if safe else ()))


def _self_contained(program: Program, expr: ir.Expr, scope: Mapping[str, ir.Type], is_test: bool) -> ir.Expr | None:
    """`expr` with the tests for `none` that stood around it, or None if it means nothing in a single state."""
    nodes = list(descend(expr))
    if len(nodes) > _LARGEST or any(isinstance(node, ir.Old | ir.Openly) for node in nodes):
        return None
    free = set(free_variables(expr))
    optionals = [n.operand for n in reversed(nodes) if isinstance(n, ir.Unwrap) and free >= set(free_variables(n))]
    if optionals and not is_test:
        return None
    nones = ((each, ir.Lit(None, ir.OptionalType(plain(program.type_of(each, scope))))) for each in optionals)
    return joined("and", [*dict.fromkeys(ir.Compare("!=", *pair) for pair in nones), expr])


def _occasions(game: Dependencies, program: Program, rule: ir.Rule, scope: Mapping[str, ir.Type]) -> Iterator[Phrase]:
    """That the rule could happen for some values of some of its parameters: why what it wrote came to be."""
    tests = [rule.test] if isinstance(rule, ir.Reaction) else []
    tests += [statement.test for statement in rule.body if isinstance(statement, ir.Require)]
    guards = [part for test in tests for part in conjuncts(test) if set(free_variables(part)) <= scope.keys()]
    names = [name for name in scope if isinstance(scope[name], ir.KindType | ir.EnumType)]
    for hidden in (*combinations(names, 1), *combinations(names, 2)):
        about = [guard for guard in guards if not set(free_variables(guard)).isdisjoint(hidden)]
        # Some guards stop being true once the rule has happened, so leave out each in turn.
        for kept in [about, *(combinations(about, len(about) - 1) if about[1:] else ())]:
            body = _self_contained(program, joined("and", kept), scope, True)
            if body and set(hidden) <= set(free_variables(body)):
                binders = tuple(ir.Binder(name, plain(scope[name])) for name in hidden)
                yield from phrases(game, ir.Quant("some", binders, body), scope)
