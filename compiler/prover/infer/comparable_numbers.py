"""Comparability analysis, as in Daikon: if the rules never relate a day to a rank, no helper needs to compare them."""

from collections.abc import Iterator, Sequence

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend

_COUNTS = "count()"


class Scales:
    """Slots and variables are on one scale if one is compared with, added to or assigned from another."""

    def __init__(self, game: Dependencies, roots: Sequence[ir.Node]) -> None:
        self._game = game
        self._scales: dict[str, set[str | int]] = {}
        for slot in game.rules.slots:
            self._join([slot.name, *self._leaves(slot.default or ir.TRUE, "")])
        called = {each.name: each for root in roots for each in game.called(root)}
        for index, root in enumerate([*roots, *called.values()]):
            owner = f"{root.name}()" if isinstance(root, ir.Def) else str(index)
            for node in descend(root):
                for leaves in self._flows(node, owner):
                    self._join(leaves)

    def alike(self, one: ir.Expr, other: ir.Expr) -> bool:
        names = [{leaf for leaf in self._scale(expr) if isinstance(leaf, str)} for expr in (one, other)]
        return _COUNTS in names[0] | names[1] or not names[0].isdisjoint(names[1])

    def indexes(self, number: ir.Expr, slot: str, key: int) -> bool:
        """Whether a number is on the scale of a slot's key."""
        return f"{slot}[{key}]" in self._scale(number)

    def constants(self, expr: ir.Expr) -> list[int]:
        """The constants on an expression's scale, the smallest first."""
        numbers = {leaf for leaf in self._scale(expr) if isinstance(leaf, int)}
        return sorted(numbers | {0} if numbers else (), key=lambda number: (abs(number), number))

    def _scale(self, expr: ir.Expr) -> set[str | int]:
        return {
            each for leaf in self._leaves(expr, "") if isinstance(leaf, str) for each in self._scales.get(leaf, [leaf])
        }

    def _join(self, leaves: Sequence[str | int]) -> None:
        names = [leaf for leaf in leaves if isinstance(leaf, str)]
        scale = set(leaves).union(*(self._scales.get(name, ()) for name in names))
        self._scales.update((name, scale) for name in scale if isinstance(name, str))

    def _flows(self, node: ir.Node, owner: str) -> Iterator[list[str | int]]:
        match node:
            case ir.Compare(_, one, other) | ir.Assign(one, other):
                yield [*self._leaves(one, owner), *self._leaves(other, owner)]
            case ir.Read(slot, keys):
                numeric = (
                    index for index, key in enumerate(self._game.slots[slot].keys) if isinstance(key.type, ir.IntType)
                )
                yield from ([f"{slot}[{index}]", *self._leaves(keys[index], owner)] for index in numeric)
            case ir.Binder(name, ir.IntType(), within) if within:
                yield [f"{owner}/{name}", *self._leaves(within, owner)]
            case ir.Member(item, ir.Range() as span):
                yield [*self._leaves(item, owner), *self._leaves(span, owner)]
            case ir.Dice(name, _, low, high):
                yield [f"{owner}/{name}", *self._leaves(ir.Range(low, high), owner)]
            case ir.Let(name, value) | ir.Update(name, value):
                yield [f"{owner}/{name}", *self._leaves(value, owner)]
            case ir.Param(name, ir.IntType(low, high)) | ir.Roll(name, low, high):
                yield [f"{owner}/{name}", *(each for each in (low, high) if each is not None)]
            case ir.Create(fields=fields):
                yield from ([slot, *self._leaves(value, owner)] for slot, value in fields)
            case ir.Call(name, args):
                for param, arg in zip(self._game.defs[name].params, args, strict=True):
                    yield [f"{name}()/{param.name}", *self._leaves(arg, owner)]
            case _:
                pass

    def _leaves(self, expr: ir.Expr, owner: str) -> Iterator[str | int]:
        """What an expression's value is made of."""
        match expr:
            case ir.Lit(value) if type(value) is int:
                yield value
            case ir.Var(name):
                yield f"{owner}/{name}"
            case ir.Read(slot):
                yield slot
            case ir.Call(name):
                yield from self._leaves(self._game.defs[name].body, f"{name}()")
            case ir.Arith(_, one, other) | ir.Cond(_, one, other) | ir.Otherwise(one, other) | ir.Range(one, other):
                yield from (*self._leaves(one, owner), *self._leaves(other, owner))
            case ir.Quant("count"):
                yield _COUNTS
            case ir.Drawn(source):
                yield from (_COUNTS, *self._leaves(source, owner))
            case ir.Attribute(_, enum, name):
                yield f"{enum}.{name}"
                for constant in dict(self._game.enums[enum].attributes)[name]:
                    yield from self._leaves(constant, owner)
            case ir.Abs(inner) | ir.First(value=inner):
                yield from self._leaves(inner, owner)
            case ir.Wrap(inner) | ir.Unwrap(inner) | ir.Old(inner) | ir.Openly(inner) | ir.Quant("sum", _, inner):
                yield from self._leaves(inner, owner)
            case _:
                pass
