"""Well-formedness checking, as in Dafny: puts a `Bound` before each statement that needs one.

The condition of an operation is guarded by whatever decides that the operation is evaluated: the earlier operands of
`and`, `or`, `implies` and `otherwise`, the test of an `if`, and a quantifier's binders and `where`. The conditions of
a `def` are instantiated at each call.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from lorelaw.compiler.frontend import folding
from lorelaw.compiler.frontend.scope import Names
from lorelaw.compiler.frontend.symbols import Condition, Symbols, at
from lorelaw.contracts import ir
from lorelaw.contracts.effects import operands
from lorelaw.contracts.ir_walk import binders_of, descend, rewrite
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, CompileError, mistake

MAX_TERMS = 200_000
"""The most terms in all the conditions of one game."""


class Bounds:
    """Writes the `Bound`s of one game."""

    def __init__(self, game: Symbols, defs: Mapping[str, ir.Def]) -> None:
        self._game, self._defs = game, defs
        self._of_defs: dict[str, list[Condition]] = {}
        self._terms = 0

    def inserted(self, statements: Sequence[ir.Stmt], names: Names) -> tuple[ir.Stmt, ...]:
        """A rule's statements with their `Bound`s. `names` holds the rule's variables."""
        if not self._needed():
            return tuple(statements)
        names.taken.update(_binder_names(statements))
        with self._game.recovering():
            return self._block(statements, names, inlined=False, skippable=False)
        return tuple(statements)

    def claims(self, reactions: Iterable[ir.Reaction]) -> Iterator[ir.Claim]:
        """For each reaction whose condition or order needs it, the invariant that they are well formed."""
        for reaction in reactions:
            with self._game.recovering():
                if self._needed() and (claim := self._claim(reaction)):
                    yield claim

    def _claim(self, reaction: ir.Reaction) -> ir.Claim | None:
        names = Names([*(param.name for param in reaction.params), *_binder_names([reaction])])
        found = [*self._of(reaction.test, names), *_guarded([reaction.test], self._of(reaction.order, names))]
        tests = [each.test for each in self._distinct(found, reaction.at, skippable=False)]
        if not tests:
            return None
        test, binders = folding.logic("and", tests), binders_of(reaction.params)
        test = ir.Quant("all", binders, test) if binders else test
        return ir.Claim(f"bounds:{reaction.name}", "invariant", test, reaction.at)

    def _needed(self) -> bool:
        """After a mistake, the defs may be missing or recursive, and the rules are not used anyway."""
        return bool(self._game.conditions) and not self._game.failures

    def _block(
        self, statements: Iterable[ir.Stmt], names: Names, *, inlined: bool, skippable: bool
    ) -> tuple[ir.Stmt, ...]:
        """A statement is `skippable` if its action may branch away or refuse first. Then a false `Bound` is legal."""
        result: list[ir.Stmt] = []
        for statement in statements:
            for each in self._distinct(self._of(statement, names), statement.at, skippable=skippable):
                result.append(ir.Bound(each.test, each.what, at(s.Node(each.span))))
            if isinstance(statement, ir.If):
                is_call = statement.test == ir.TRUE
                then, otherwise = (
                    self._block(
                        block, names, inlined=inlined or is_call, skippable=skippable or (inlined and not is_call)
                    )
                    for block in (statement.then, statement.otherwise)
                )
                result.append(replace(statement, then=then, otherwise=otherwise))
            elif isinstance(statement, ir.For | ir.ForInOrder):
                body = self._block(statement.body, names, inlined=inlined, skippable=inlined)
                result.append(replace(statement, body=body))
            else:
                result.append(statement)
            skippable = skippable or (inlined and any(isinstance(node, ir.Require) for node in descend(statement)))
        return tuple(result)

    def _distinct(self, found: Iterable[Condition], used_at: ir.Span, *, skippable: bool) -> list[Condition]:
        distinct: dict[ir.Expr, Condition] = {}
        for each in found:
            self._count(each)
            if each.test == ir.FALSE and not skippable:
                message = f"With the constants given at {used_at}, it is false that {each.what}."
                raise mistake(Code.OUT_OF_RANGE, each.span, message, "Give another value, or test it with `if` first.")
            if each.test != ir.TRUE:
                distinct.setdefault(each.test, each)
        return list(distinct.values())

    def _count(self, condition: Condition) -> None:
        if self._terms > MAX_TERMS:
            raise CompileError
        self._terms += sum(1 for _ in islice(descend(condition.test), MAX_TERMS + 1))
        if self._terms > MAX_TERMS:
            help = f"The limit is {MAX_TERMS:,} terms in all. Keep a divisor or a key in a `let` or a `state`."
            raise mistake(Code.TOO_LARGE, condition.span, "This game has too many bounds to check.", help)

    def _of(self, node: ir.Node | None, names: Names) -> Iterator[Condition]:
        """The conditions of a node's operands, and then its own. Those of a statement's blocks are left out."""
        if node is not None:
            yield from self._of_operands(node, names)
            yield from self._game.conditions.get(id(node), (node, ()))[1]

    def _of_operands(self, node: ir.Node, names: Names) -> Iterator[Condition]:
        match node:
            case ir.Logic(op, parts):
                guards = [ir.Not(part) if op == "or" else part for part in parts]
                for index, part in enumerate(parts):
                    yield from _guarded(islice(guards, index), self._of(part, names))
            case ir.Cond(test, then, otherwise):
                yield from self._of(test, names)
                yield from _guarded([test], self._of(then, names))
                yield from _guarded([ir.Not(test)], self._of(otherwise, names))
            case ir.Otherwise(left, right):
                yield from self._of(left, names)
                yield from _guarded([self._game.absence_tests[id(node)][1]], self._of(right, names))
            case ir.Old(operand):
                for each in self._of(operand, names):
                    yield each if isinstance(each.test, ir.Lit) else each._replace(test=ir.Old(each.test))
            case ir.Call(name, args):
                yield from (each for arg in args for each in self._of(arg, names))
                yield from (self._instance(each, self._defs[name], args, names) for each in self._of_def(name))
            case ir.Require(test, _, message):
                yield from self._of(test, names)
                yield from _guarded([ir.Not(test)], self._of(message, names))
            case ir.If(test):
                yield from self._of(test, names)
            case ir.Assign(first, second) | ir.Sees(first, second):
                yield from self._of(first, names)
                yield from self._of(second, names)
            case _:
                yield from self._of_plain(node, names)

    def _of_plain(self, node: ir.Node, names: Names) -> Iterator[Condition]:
        """The conditions within a node that binds variables, or that evaluates all its operands."""
        match node:
            case ir.Quant(_, binders, body, where):
                yield from self._over(binders, where, [body], names)
            case ir.First(binders, value, _, where, order):
                yield from self._over(binders, where, [value, order], names)
            case ir.Filter(binder, test):
                yield from self._over((binder,), test, [], names)
            case ir.For(binders, where):
                yield from self._over(binders, where, [], names)
            case ir.ForInOrder(binders, where, order):
                yield from self._over(binders, where, [order], names)
            case ir.Shuffle(binder=binder, where=where):
                yield from self._over((binder,), where, [], names)
            case ir.Pick(binder=binder, where=where, weight=weight, count=count):
                yield from self._of(count, names)
                yield from self._over((binder,), where, [weight], names)
            case _:
                yield from (each for operand in operands(node) for each in self._of(operand, names))

    def _over(
        self, binders: tuple[ir.Binder, ...], where: ir.Expr | None, bodies: Iterable[ir.Expr | None], names: Names
    ) -> Iterator[Condition]:
        for index, binder in enumerate(binders):
            yield from for_all(binders[:index], None, self._of(binder.within, names))
        yield from for_all(binders, None, self._of(where, names))
        yield from for_all(binders, where, (each for body in bodies for each in self._of(body, names)))

    def _of_def(self, name: str) -> list[Condition]:
        if name not in self._of_defs:
            declared = self._defs[name]
            names = Names([*(param.name for param in declared.params), *_binder_names([declared])])
            self._of_defs[name] = self._distinct(self._of(declared.body, names), declared.at, skippable=False)
        return self._of_defs[name]

    def _instance(self, condition: Condition, declared: ir.Def, args: Sequence[ir.Expr], names: Names) -> Condition:
        """A def's condition at one call. Its bound variables are renamed, so that they capture none of the caller's."""
        renamed = {name: names.take(name) for name in dict.fromkeys(_binder_names([condition.test]))}
        values: dict[str, ir.Expr] = {old: ir.Var(new) for old, new in renamed.items()}
        values |= {param.name: arg for param, arg in zip(declared.params, args, strict=True)}

        def substituted(node: ir.Node) -> ir.Node:
            if isinstance(node, ir.Binder):
                return replace(node, name=renamed[node.name])
            return values[node.name] if isinstance(node, ir.Var) else folding.refolded(node, condition.span)

        return condition._replace(test=rewrite(condition.test, substituted))


def for_all(binders: tuple[ir.Binder, ...], where: ir.Expr | None, found: Iterable[Condition]) -> Iterator[Condition]:
    """The conditions, each for every binding that meets `where`."""
    for each in found:
        yield (
            each._replace(test=ir.Quant("all", binders, each.test, where)) if binders and each.test != ir.TRUE else each
        )


def _guarded(guards: Iterable[ir.Expr], found: Iterable[Condition]) -> Iterator[Condition]:
    premise = None
    for each in found:
        premise = premise or folding.logic("and", [folding.refolded(guard, each.span) for guard in guards])
        yield each._replace(test=folding.implication(premise, each.test))


def _binder_names(roots: Iterable[ir.Node]) -> Iterator[str]:
    return (node.name for node in descend(roots) if isinstance(node, ir.Binder))
