"""What the lowering of every form of statement shares within one rule."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from functools import cache

from msgspec.structs import replace

from lorelaw.compiler.frontend.flow import ChanceTaint, Path, Source, foremost
from lorelaw.compiler.frontend.reads import Reads
from lorelaw.compiler.frontend.scope import Scope
from lorelaw.compiler.frontend.symbols import Symbols
from lorelaw.contracts import ir
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, CompileError, Span, mistake

MAX_STATEMENTS = 2_000
MAX_INLINED = 100_000
MAX_NESTING = 100

Lowered = tuple[list[ir.Stmt], Scope]
"""Lowered statements, and the scope after the last of them."""


class RuleContext(ABC):
    """The state of lowering one rule."""

    def __init__(self, game: Symbols, reads: Reads) -> None:
        self.game = game
        self.taint = ChanceTaint(reads)
        self.statements = 0
        """How many statements have been lowered. It also numbers the branches."""
        self._footprint = cache(reads.of)

    @abstractmethod
    def block(self, statements: Sequence[s.Stmt], scope: Scope, path: Path) -> Lowered:
        """Lowers statements in order. A mistake in one is noted, and the rest are still lowered."""

    def chance_in(self, path: Path, *values: ir.Expr | None) -> Source | None:
        """Chance on which one of `values` depends."""
        return self.taint.source_of(values, path.loop.taint if path.loop else None)

    def chance_at(self, path: Path, *values: ir.Expr | None) -> Source | None:
        """Chance on which one of `values` depends, or that decides whether `path` is taken."""
        found = self.chance_in(path, *values)
        return foremost(path.chance, found) if found else path.chance

    def forget(self, scope: Scope, state: Collection[str], variables: Collection[str] = ()) -> Scope:
        """`scope` without what it knew of optionals that depend on changed state or on changed variables."""
        footprints = ((fact, self._footprint(fact)) for fact in scope.known)
        ended = [
            fact
            for fact, each in footprints
            if not (each.state.isdisjoint(state) and each.variables.isdisjoint(variables))
        ]
        return replace(scope, known=scope.known.difference(ended)) if ended else scope

    def too_large(self, span: Span) -> CompileError:
        """The mistake of a rule past the limits. Only the first in a game is reported."""
        reported, self.game.overgrown = self.game.overgrown, True
        if reported:
            return CompileError()
        help = (
            f"A rule has at most {MAX_STATEMENTS:,} statements and {MAX_NESTING} levels, and a game's calls of "
            f"actions come to at most {MAX_INLINED:,} terms. Call fewer actions from actions."
        )
        return mistake(Code.TOO_LARGE, span, "This rule is too large, counting the actions that it calls.", help)
