"""What the statements so far have made depend on a roll, and what the present loop has written."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from lorelaw.compiler.frontend.reads import Reads
from lorelaw.contracts import ir
from lorelaw.dsl import syntax as s


class RollTaint:
    """Follows rolls through variables, state and branches, so that no refusal can tell how one fell.

    It is told of statements in the order in which they stand. State is followed by slot, since any two keys may be
    the same entity.
    """

    def __init__(self, reads: Reads) -> None:
        self._reads = reads
        self._variables: dict[str, s.Name] = {}
        self.state: dict[str, s.Name] = {}
        """For each slot or kind that a roll has touched, that roll."""

    def roll_in(self, values: Iterable[ir.Expr | None], state: dict[str, s.Name] | None = None) -> s.Name | None:
        """A roll on which one of `values` depends. They read `state`, or else the present state."""
        if not self._variables:
            return None
        state = self.state if state is None else state
        for footprint in (self._reads.of(value) for value in values if value):
            rolls = [self._variables[name] for name in footprint.variables if name in self._variables]
            rolls += [state[name] for name in footprint.state if name in state]
            if rolls:
                return min(rolls, key=lambda roll: roll.span.start)
        return None

    def bind(self, variable: str, roll: s.Name | None) -> None:
        """Notes that a variable depends on `roll`."""
        if roll:
            self._variables[variable] = roll

    def write(self, slot: str, roll: s.Name | None) -> None:
        """Notes that a slot, or which entities a kind has, depends on `roll`."""
        if roll:
            self.state.setdefault(slot, roll)


class Write(Struct, frozen=True):
    """A write in a loop, and the branches that lead to it: each an `if` and which way it went."""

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
        # Keys name their binding, and one binding takes one side of a branch.
        apart = any((branch, not side) in other.branches for branch, side in self.branches)
        return not (apart and self.place == other.place)


class Loop(Struct, frozen=True):
    """The loops around a statement."""

    variables: tuple[tuple[str, s.Name], ...]
    roll_taint: dict[str, s.Name]
    """What depended on a roll before the outermost began, which is the state that they read."""
    writes: dict[str, list[Write]]
    """What the outermost has written so far, by slot."""


class Path(Struct, frozen=True):
    """How a statement is reached."""

    refuses: str | None = None
    """What this is, if it is something that cannot `require`."""
    loop: Loop | None = None
    branches: frozenset[tuple[int, bool]] = frozenset()
    roll: s.Name | None = None
    """A roll that decides whether it is reached."""
    depth: int = 0

    def under(self, roll: s.Name | None, *branch: tuple[int, bool]) -> "Path":
        """The path into a block, entry to which depends on `roll`."""
        return replace(self, roll=self.roll or roll, branches=self.branches.union(branch), depth=self.depth + 1)
