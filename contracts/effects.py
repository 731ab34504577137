"""Effect analysis: the read set and the write set of any part of the rules.

A *place* is the name of a slot, or the name of a kind, which stands for which of its entities exist.

This module is trusted. Induction skips a rule that writes nothing that a claim reads, the proof cache hashes only the
declarations that a rule uses, and the runtime reuses a result whose read set is unchanged. So both `match` statements
below name every form: mypy rejects a new statement or expression until it is classified here.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, assert_never

from msgspec.structs import astuple

from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, kind_of, kinds_of
from lorelaw.contracts.rules_index import RulesIndex


class Write(NamedTuple):
    """One effect of a statement on the state.

    `assign` changes a row that may already exist. `create` adds an entity to the kind `place`, and `initialise` gives
    one of that entity's fields its first value. `value` is what is stored, where one expression says so.
    """

    how: Literal["assign", "create", "initialise"]
    place: str
    value: ir.Expr | None = None


def writes_in(statements: Iterable[ir.Stmt]) -> Iterator[Write]:
    """Every write that the statements may make, in order, including those in branches and loops."""
    for statement in statements:
        match statement:
            case ir.Assign(place, value):
                yield Write("assign", place.slot, value)
            case ir.Create(kind=kind, fields=fields):
                yield Write("create", kind)
                yield from (Write("initialise", slot, value) for slot, value in fields)
            case ir.If(then=then, otherwise=otherwise):
                yield from writes_in(then + otherwise)
            case ir.For(body=body) | ir.ForInOrder(body=body):
                yield from writes_in(body)
            case ir.Require() | ir.Bound() | ir.Let() | ir.Update() | ir.Reveal() | ir.Uncover():
                pass
            case ir.Roll() | ir.Dice() | ir.Pick() | ir.Shuffle():
                pass
            case _:
                assert_never(statement)


def write_set(statements: Iterable[ir.Stmt], *, new_fields: bool = False) -> set[str]:
    """The slots that the statements may assign to, and the kinds that may gain an entity.

    A new entity's fields can be reached only through its kind or through an assigned reference. They are left out
    unless `new_fields` asks for them.
    """
    return {write.place for write in writes_in(statements) if new_fields or write.how != "initialise"}


class Use(NamedTuple):
    """One way in which a node depends on a declaration.

    `read` takes a place's value, `sight` asks who sees a place, and `call` evaluates a def. `mention` needs a place's
    declaration but not its value, as a write does.
    """

    how: Literal["read", "sight", "call", "mention"]
    name: str


def direct_uses(node: ir.Node, slots: Mapping[str, ir.Slot]) -> tuple[Use, ...]:
    """What `node` itself uses, apart from its `operands` and from the defs and visibility that it leads to."""
    if isinstance(node, ir.Expr):
        return _expression_uses(node, slots)
    if isinstance(node, ir.Stmt):
        # A block's statements are among its operands.
        own = () if isinstance(node, ir.If | ir.For | ir.ForInOrder) else writes_in([node])
        return tuple(Use("mention", write.place) for write in own)
    if isinstance(node, ir.Binder) and (kind := kind_of(node.type)):
        return (Use("mention" if node.within else "read", kind),)
    if isinstance(node, ir.Param) and node.new and (kind := kind_of(node.type)):
        return (Use("mention", kind),)
    return ()


def _expression_uses(expr: ir.Expr, slots: Mapping[str, ir.Slot]) -> tuple[Use, ...]:
    match expr:
        case ir.Read(slot):
            return (Use("read", slot),)
        case ir.Var() | ir.Lit() | ir.Compare() | ir.Logic() | ir.Not() | ir.Arith() | ir.Cond() | ir.Quant():
            return ()
        case ir.Call(name):
            return (Use("call", name),)
        case ir.Sees(place=ir.Read(slot)):
            return (Use("sight", slot), *_entity_sight(kinds_of(slots[slot].keys)))
        case ir.SeesEntity(kind=kind):
            return _entity_sight([kind])
        case ir.SetOf() | ir.Ordinal() | ir.Member() | ir.Wrap() | ir.Unwrap() | ir.Old() | ir.Openly():
            return ()
        case ir.First() | ir.Filter() | ir.Range() | ir.Otherwise() | ir.Abs() | ir.Attribute() | ir.Drawn():
            return ()
        case _:
            assert_never(expr)


def _entity_sight(kinds: Iterable[str]) -> tuple[Use, ...]:
    """An entity is seen if it exists and its kind's condition holds."""
    return tuple(use for kind in kinds for use in (Use("read", kind), Use("sight", kind)))


def operands(node: ir.Node) -> Iterator[ir.Node]:
    """The nodes directly under `node`. Of a place that is written to or asked about, only the keys are evaluated."""
    if isinstance(node, ir.Assign):
        return _nodes_in((node.place.keys, node.value))
    if isinstance(node, ir.Sees):
        return _nodes_in((node.viewer, node.place.keys))
    return _nodes_in(() if isinstance(node, ir.Lit | ir.Var) else astuple(node))


def _nodes_in(items: tuple[object, ...]) -> Iterator[ir.Node]:
    for item in items:
        if isinstance(item, ir.Node):
            yield item
        elif isinstance(item, tuple):
            yield from _nodes_in(item)


class Effects:
    """The uses and read sets of the parts of one game, followed through defs and visibility conditions."""

    def __init__(self, index: RulesIndex) -> None:
        self._index = index
        # Nodes are keyed by identity, since hashing one would walk all of it. Each entry keeps its node alive.
        self._uses: dict[int, tuple[ir.Node, dict[Use, None]]] = {}
        self._reads: dict[int, frozenset[str]] = {}
        self._appearances: dict[str, frozenset[str]] = {}

    def uses(self, root: ir.Node) -> Iterable[Use]:
        """Everything that `root` uses, in order of first use."""
        if id(root) not in self._uses:
            found: dict[Use, None] = {}
            pending = [root]
            while pending:
                node = pending.pop()
                for use in (*direct_uses(node, self._index.slots), *self._admission_uses(node)):
                    if use not in found:
                        found[use] = None
                        found.update(dict.fromkeys(self._further_uses(use)))
                pending.extend(reversed([*operands(node)]))
            self._uses[id(root)] = root, found
        return self._uses[id(root)][1]

    def reads(self, root: ir.Node) -> frozenset[str]:
        """The places on whose values `root` can depend."""
        if id(root) not in self._reads:
            self._reads[id(root)] = frozenset(use.name for use in self.uses(root) if use.how == "read")
        return self._reads[id(root)]

    def guard_reads(self, rule: ir.Rule) -> frozenset[str]:
        """The places that the conditions of a rule read: those of its `require`s and `if`s, and a reaction's own."""
        tests = (node.test for node in descend(rule) if isinstance(node, ir.Require | ir.If | ir.Reaction))
        return frozenset().union(*map(self.reads, tests))

    def audience_reads(self, place: str) -> frozenset[str]:
        """The places that the `visible if` conditions read which decide who sees a place, or sees it masked."""
        index = self._index
        slot = index.slots.get(place)
        kinds = (index.kinds[kind] for kind in (kinds_of([*slot.keys, slot]) if slot else [place]))
        return frozenset().union(*(self.reads(each.visible) for each in (*kinds, *([slot] if slot else ()))))

    def appearance_reads(self, place: str) -> frozenset[str]:
        """The places that decide how a slot or a kind appears in a view, which may mask a reference."""
        if place not in self._appearances:
            slot = self._index.slots.get(place)
            self._appearances[place] = self.audience_reads(place).union(
                [place], kinds_of([*slot.keys, slot]) if slot else ()
            )
        return self._appearances[place]

    def _admission_uses(self, node: ir.Node) -> Iterable[Use]:
        """A player's event is admitted only if its actor plays, and sees the entities among its arguments."""
        viewer = self._index.rules.viewer
        if viewer and isinstance(node, ir.Event) and node.by == "player":
            return (*self.uses(viewer), *_entity_sight(kinds_of(node.params)))
        return ()

    def _further_uses(self, use: Use) -> Iterable[Use]:
        index = self._index
        if use.how == "call":
            return self.uses(index.defs[use.name])
        if use.how == "sight":
            return self.uses((index.kinds.get(use.name) or index.slots[use.name]).visible)
        return ()
