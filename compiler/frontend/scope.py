"""The variables in scope at one point of a declaration, and the optionals known not to be `none` there."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from lorelaw.compiler.frontend import optional_narrowing
from lorelaw.compiler.frontend.symbols import Symbols
from lorelaw.compiler.frontend.types import unbounded
from lorelaw.contracts import ir
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, CompileError, mistake

IMPLICIT = (ir.ACTOR, ir.VIEWER, ir.SELF)


class Local(Struct, frozen=True):
    """A variable. An inlined action's parameter stands for the caller's own variable or constant."""

    value: ir.Var | ir.Lit | ir.Drawn
    type: ir.Type
    declared: s.Node | None = None
    new: bool = False
    mutable: bool = False
    parallel: int = 0
    """For a mutable variable, the `Path.parallel` of its declaration."""
    pool_size: ir.Expr | None = None
    """For a pool, the number of its dice."""


class Names:
    """Gives the variables of one declaration names that shadow no other."""

    def __init__(self, taken: Iterable[str] = (), suffix: str = "") -> None:
        self.taken = {*IMPLICIT, *taken}
        self._suffix = suffix
        self._numbers: dict[str, int] = {}

    def free(self, wish: str, bound: frozenset[str] = frozenset()) -> str:
        """A name like `wish` that is neither taken nor `bound`."""
        name, number = wish + self._suffix, self._numbers.get(wish, 1)
        while name in self.taken or name in bound:
            number += 1
            name = f"{wish}_{number}"
        self._numbers[wish] = max(1, number - 1)
        return name

    def take(self, wish: str) -> str:
        """A name like `wish` that nothing else in the declaration will have."""
        name = self.free(wish)
        self.taken.add(name)
        return name

    def copy(self) -> "Names":
        """A snapshot for `restore`."""
        snapshot = Names(suffix=self._suffix)
        snapshot.restore(self)
        return snapshot

    def restore(self, earlier: "Names") -> None:
        """Gives back every name that was taken since the copy `earlier` was made."""
        self.taken, self._numbers = set(earlier.taken), dict(earlier._numbers)


class Scope(Struct, frozen=True):
    """One point of a declaration. A variable maps to `None` if its declaration has a mistake; its uses are skipped."""

    game: Symbols
    names: Names
    variables: Mapping[str, Local | None] = {}
    bound: frozenset[str] = frozenset()
    """The lowered names of the enclosing quantifiers' variables."""
    known: frozenset[ir.Expr] = frozenset()
    """Optionals that a test has shown not to be `none`."""
    unborn: frozenset[str] = frozenset()
    """The `new` parameters that are not created yet."""
    has_old: bool = False
    in_old: bool = False
    constant: bool = False
    entities: Mapping[str, tuple[str, ...]] | None = None
    """In a scenario, the kinds that have an entity of each id."""
    call: s.Call | None = None
    """The outermost call of an action that is being inlined."""
    dice: Mapping[s.Dice, ir.Var] = {}
    """In the arithmetic of a roll, the variable that holds the sum of each group of dice."""

    def declare(self, name: s.Name, local: Local | None) -> "Scope":
        """This scope with one more variable."""
        hidden = self.variables.get(name.text)
        if name.text == "everyone" or (hidden is not None and hidden.declared is None):
            message = f"`{name.text}` already has a meaning here."
            self.game.report(Code.RESERVED_NAME, name.span, message, "Choose another name.")
        if local is not None and local.declared is not None:
            self.game.references[name.span] = local.declared
        return replace(self, variables={**self.variables, name.text: local})

    def given(self, word: str, type: ir.Type) -> "Scope":
        """This scope with `actor`, `viewer` or `self`."""
        return replace(self, variables={**self.variables, word: Local(ir.Var(word), type)})

    def given_viewer(self, word: str, *, optional: bool = False) -> "Scope":
        """This scope with `actor` or `viewer`, if the game has viewers."""
        viewer = self.game.viewer
        return self.given(word, ir.OptionalType(viewer) if optional else viewer) if viewer else self

    def with_params(self, written: Iterable[s.Param], params: Iterable[ir.Param]) -> "Scope":
        """This scope with parameters, whose lowered names are taken from here on."""
        scope = self
        for each, param in zip(written, params, strict=True):
            self.names.taken.add(param.name)
            scope = scope.declare(each.name, Local(ir.Var(param.name), unbounded(param.type), each, param.new))
            scope = replace(scope, unborn=scope.unborn | {param.name}) if param.new else scope
        return scope

    def assuming(self, test: ir.Expr, *, holds: bool = True) -> "Scope":
        """This scope where `test` has come out as `holds`."""
        facts = optional_narrowing.implied(test, holds, self.in_old)
        return replace(self, known=self.known | facts) if facts else self

    def misplaced(self, code: Code, node: s.Node, message: str, help: str) -> CompileError:
        """A mistake in where `node` is used. In an inlined action, the mistake is reported at the call."""
        if self.call is None:
            return mistake(code, node.span, message, help)
        within = f"{message} `{self.call.name.text}` does that at {node.span}."
        return mistake(code, self.call.span, within, help)


def fresh(game: Symbols, *, has_old: bool = False) -> Scope:
    """The scope at the start of a declaration."""
    return Scope(game, Names(), has_old=has_old)
