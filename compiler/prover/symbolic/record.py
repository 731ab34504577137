"""What the symbolic execution of a step, or of one pass of a summarised loop, notes on its way."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.chance import Draw
from lorelaw.compiler.prover.symbolic.evaluate import Declassification, Path
from lorelaw.compiler.prover.symbolic.values import Scalar, Value
from lorelaw.contracts import ir

if TYPE_CHECKING:
    from lorelaw.compiler.prover.symbolic.loops import LoopSummary


@dataclass(frozen=True, slots=True)
class Check:
    """A `require` or a bound: `path` reaches the bindings at which it fails, unless an earlier check has failed."""

    require: ir.Require | ir.Bound
    path: Path
    holes: tuple[Scalar, ...]
    admitted: int
    """How many uses of `openly` have run by then."""

    @property
    def fails(self) -> Term:
        return t.exists(self.path.variables, self.path.reached)


@dataclass(frozen=True, slots=True)
class Revelation:
    """A `reveal`: its value, or the values of its message's holes. An audience of None is everyone."""

    statement: ir.Reveal
    path: Path
    audience: Value | None
    values: tuple[Scalar, ...]

    def heard_by(self, viewer: Term | None) -> Term:
        """For which bindings a viewer, or with None the spectator, is told."""
        if self.audience is None:
            return self.path.reached
        return t.both(self.path.reached, v.includes(self.audience, viewer)) if viewer else t.FALSE

    def says_the_same(self, other: "Revelation") -> Term:
        return t.all_of(map(v.same, self.values, other.values))

    def compared(self, other: "Revelation", viewer: Term | None) -> tuple[Term, Term]:
        """That the same line of another run is heard for the same bindings, and that it says the same where heard."""
        names, heard = other.path.renaming(self.path), self.heard_by(viewer)
        in_step = t.equal(heard, t.substitute(other.heard_by(viewer), names))
        same = t.implies(heard, t.substitute(self.says_the_same(other), names))
        return t.forall(self.path.variables, in_step), t.forall(self.path.variables, same)


@dataclass(slots=True)
class Record:
    """Each list is in the order of the statements, so that two runs of one rule can be compared item by item."""

    declassifications: list[Declassification] | None
    """None unless the run is for a proof of secrecy."""
    draws: list[Draw] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    revelations: list[Revelation] = field(default_factory=list)
    loops: list["LoopSummary"] = field(default_factory=list)
    spawns: list[Term] = field(default_factory=list)
    """The ids that an arbitrary pass draws."""

    def for_pass(self) -> "Record":
        """The record of an arbitrary pass, whose declassifications and draws join these."""
        return Record(self.declassifications, self.draws)
