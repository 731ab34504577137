"""Flow facts: what depends on chance (a taint analysis), what a parallel loop has written, and where `return` goes."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from lorelaw.compiler.frontend.reads import Reads
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import rewrite
from lorelaw.dsl import syntax as s


class Source(NamedTuple):
    """A roll, a pick or a shuffle on which something depends."""

    label: str
    """How a message names it."""
    position: int
    is_roll: bool


def foremost(*sources: Source | None) -> Source | None:
    """The source to blame: the earliest roll, or else the earliest pick or shuffle."""
    return min(filter(None, sources), key=lambda each: (not each.is_roll, each.position), default=None)


class ChanceTaint:
    """Follows chance through variables, state and branches, so that no refusal can tell how it fell.

    Statements are reported to it in the order in which they stand. State is followed by slot, since any two keys may
    be the same entity.
    """

    def __init__(self, reads: Reads) -> None:
        self._reads = reads
        self._picks: set[str] = set()
        self.variables: dict[str, Source] = {}
        self.state: dict[str, Source] = {}
        """The chance that has affected each slot, or which entities a kind has."""

    def source_of(self, values: Iterable[ir.Expr | None], state: dict[str, Source] | None = None) -> Source | None:
        """Chance on which one of `values` depends. They read `state`, or else the present state."""
        if not self.variables:
            return None
        state = self.state if state is None else state
        found: list[Source | None] = []
        for value in filter(None, values):
            footprint = self._reads.of(rewrite(value, self._presence_test) if self._picks else value)
            found += [*map(self.variables.get, footprint.variables), *map(state.get, footprint.state)]
        return foremost(*found)

    def bind(self, variable: str, source: Source | None) -> None:
        """Notes that a variable depends on `source`."""
        _note(self.variables, variable, source)

    def bind_pick(self, pick: ir.Pick, source: Source, state: dict[str, Source]) -> None:
        """Notes a pick of one candidate. Whether it is `none` depends only on what decides its candidates.

        Taking out what earlier picks chose does not count as deciding them, so that a rule can draw card after card.
        """
        own = ir.Var(pick.binder.name)

        def exclusion(node: ir.Node) -> ir.Node:
            if isinstance(node, ir.Compare) and node.op == "!=":
                sides = {
                    side.operand if isinstance(side, ir.Wrap | ir.Unwrap) else side for side in (node.left, node.right)
                }
                if any(sides == {own, ir.Var(name)} for name in self._picks):
                    return ir.TRUE
            return node

        where = rewrite(pick.where, exclusion) if pick.where else None
        rolled = {slot: each for slot, each in state.items() if each.is_roll}
        deciding = self.source_of((pick.binder.within, where, pick.weight), rolled)
        self.bind(_presence(pick.name), deciding)
        self.bind(pick.name, foremost(source, deciding))
        self._picks.add(pick.name)

    def write(self, slot: str, source: Source | None) -> None:
        """Notes that a slot, or which entities a kind has, depends on `source`."""
        _note(self.state, slot, source)

    def _presence_test(self, node: ir.Node) -> ir.Node:
        match node:
            case ir.Compare(_, ir.Var(name), ir.Lit(None)) | ir.Compare(_, ir.Lit(None), ir.Var(name)):
                return ir.Var(_presence(name)) if name in self._picks else node
            case _:
                return node


def _note(table: dict[str, Source], key: str, source: Source | None) -> None:
    if blamed := source and foremost(table.get(key), source):
        table[key] = blamed


def _presence(pick: str) -> str:
    """The pseudo-variable that stands for whether a pick is `none`."""
    return f"{pick}?"


class Write(Struct, frozen=True):
    """A write in a parallel loop, and the branches that lead to it: each an `if` and which way it went."""

    place: ir.Read
    branches: frozenset[tuple[int, bool]]
    written: s.Assign

    def may_meet(self, other: "Write") -> bool:
        """Whether both can reach one place in one run of the loop."""
        if self.place.slot != other.place.slot:
            return False
        pairs = zip(self.place.keys, other.place.keys, strict=True)
        if any(isinstance(a, ir.Lit) and isinstance(b, ir.Lit) and a != b for a, b in pairs):
            return False
        # Equal keys mean the same binding, and one binding takes only one side of a branch.
        apart = any((branch, not side) in other.branches for branch, side in self.branches)
        return not (apart and self.place == other.place)


class ParallelLoop(Struct, frozen=True):
    """The parallel loops around a statement."""

    variables: tuple[tuple[str, s.Name], ...]
    taint: dict[str, Source]
    """The taint of the state that they read, which is the state before the outermost loop."""
    writes: dict[str, list[Write]]
    """What the outermost loop has written so far, by slot."""


class Frame(Struct, frozen=True):
    """The action that a `return` leaves."""

    action: s.Action
    type: ir.Type | None
    result: str | None
    """The mutable local that takes the value."""
    done: str | None
    """The mutable local that says whether the action has returned, if it can do so before its end."""
    parallel: int
    """The `Path.parallel` of the call."""
    creates: frozenset[str]
    """The lowered names of its `new` parameters."""
    known: list[frozenset[ir.Expr]]
    """The `Scope.known` at each `return` so far."""


class Path(Struct, frozen=True):
    """How a statement is reached."""

    refuses: str | None = None
    """What the rule is called in a message, if it is one that cannot `require`."""
    loop: ParallelLoop | None = None
    repeats: bool = False
    """Whether a sequential loop encloses the statement."""
    branches: frozenset[tuple[int, bool]] = frozenset()
    chance: Source | None = None
    """Chance that decides whether the statement is reached."""
    depth: int = 0
    frame: Frame | None = None

    @property
    def parallel(self) -> int:
        """How many variables the enclosing parallel loops have."""
        return len(self.loop.variables) if self.loop else 0

    def under(self, chance: Source | None, *branch: tuple[int, bool]) -> "Path":
        """The path into a block, entry to which depends on `chance`."""
        deciding = foremost(self.chance, chance) if chance else self.chance
        return replace(self, chance=deciding, branches=self.branches.union(branch), depth=self.depth + 1)
