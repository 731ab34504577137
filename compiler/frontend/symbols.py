"""The symbol table, and the mistakes found so far. Each phase fills in its own tables."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, TypeVar

from lorelaw.compiler.frontend.loading import Loaded
from lorelaw.compiler.frontend.types import Typed
from lorelaw.contracts import ir
from lorelaw.contracts.suggestions import suggest
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import MAX_SHOWN, Code, CompileError, Diagnostic, Lint, Span, mistake

_T = TypeVar("_T")
_N = TypeVar("_N", bound=ir.Node)
_D = TypeVar("_D", bound=s.Named)


class Signature(NamedTuple):
    """What a `def` takes and gives."""

    params: tuple[ir.Param, ...]
    type: ir.Type


class Condition(NamedTuple):
    """What must hold for an operation to be well formed, as a test and in words."""

    test: ir.Expr
    what: str
    span: Span


class Symbols:
    """The syntax tables hold every declaration. The typed tables hold only the declarations without a mistake."""

    def __init__(self, loaded: Loaded, format_version: int) -> None:
        self.loaded = loaded
        self.format_version = format_version
        """The bundle format that the sources were written for."""
        self.diagnostics = list(loaded.diagnostics)
        self.lints: list[Lint] = []
        self.failures = 0
        """The number of mistakes, including those that are caused by others and so are not reported."""
        self._withheld: list[CompileError] | None = None
        self.inlined = 0
        self.overgrown = False
        """Whether a rule has been reported as too large. One such report is enough."""
        self.references: dict[Span, s.Node] = {}
        """What each name stands for, for editors."""
        self.choices: dict[Span, Collection[str]] = {}
        """What an unknown name could have been, for editors."""

        self.types: dict[str, s.Enum | s.Kind] = {}
        self.values: dict[str, s.Const | s.Slot | s.Def] = {}
        self.fields: dict[str, dict[str, s.Slot]] = {}
        self.members: dict[str, dict[str, s.Name]] = {}
        self.positions: dict[str, dict[str, int]] = {}
        """For each name of a member, its position in each enum that has one."""
        self.attributes: dict[str, dict[str, list[s.Value]]] = {}
        """For each enum and each of its attributes, the values that the members give it."""
        self.actions: dict[str, s.Action] = {}
        self.rules: dict[str, s.Event | s.Reaction] = {}
        self.viewer: ir.KindType | None = None

        self.enums: dict[str, ir.Enum] = {}
        self.constants: dict[str, Typed] = {}
        self.slots: dict[str, ir.Slot] = {}
        self.signatures: dict[str, Signature] = {}
        self.action_params: dict[str, tuple[ir.Param, ...]] = {}
        self.action_types: dict[str, ir.Type] = {}
        self.attribute_values: dict[str, tuple[ir.Lit, ...]] = {}
        """For each `Enum.attribute`, its value for each member."""

        # These are keyed by the identity of a lowered node, and each entry keeps its node alive.
        self.conditions: dict[int, tuple[ir.Node, Sequence[Condition]]] = {}
        self.absence_tests: dict[int, tuple[ir.Otherwise, ir.Expr]] = {}
        """The test that the left side of an `otherwise` is `none`."""

    def requiring(self, node: _N, conditions: Sequence[Condition]) -> _N:
        """Records the conditions under which a newly made node is well formed, and returns the node."""
        if conditions:
            self.conditions[id(node)] = node, conditions
        return node

    @property
    def kinds(self) -> dict[str, s.Kind]:
        """The types that are kinds."""
        return {name: each for name, each in self.types.items() if isinstance(each, s.Kind)}

    def declared(self, form: type[_T]) -> list[_T]:
        """The declarations of one form, in order."""
        return [each for each in self.loaded.declarations if isinstance(each, form)]

    def report(self, code: Code, span: Span, message: str, help: str) -> None:
        """Notes a mistake, and goes on."""
        self.note(mistake(code, span, message, help))

    def note(self, error: CompileError) -> None:
        """Notes a mistake that was raised."""
        self.failures += 1
        if self._withheld is not None:
            self._withheld.append(error)
        elif error.diagnostic:
            self.diagnostics.append(error.diagnostic)

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """Notes a mistake raised within, and goes on after the block."""
        try:
            yield
        except CompileError as error:
            self.note(error)

    @contextmanager
    def trial(self) -> Iterator[list[CompileError]]:
        """Collects the mistakes that are noted within, instead of reporting or counting them."""
        before = self._withheld, self.failures, self.overgrown
        self._withheld = []
        try:
            yield self._withheld
        finally:
            self._withheld, self.failures, self.overgrown = before

    @contextmanager
    def flawless(self) -> Iterator[None]:
        """Raises after the block if the block noted a mistake, so that its placeholders cause no further ones."""
        before = self.failures
        yield
        if self.failures > before:
            raise CompileError

    def each(self, items: Iterable[_D], lower: Callable[[_D], _T]) -> list[_T]:
        """Lowers each declaration, and leaves out those for which `lower` raises a mistake."""
        results = []
        for item in items:
            with self.recovering():
                results.append(lower(item))
        return results

    def add(self, table: dict[str, _D], declaration: _D) -> bool:
        """Enters a declaration under its name, unless that is taken."""
        first = table.setdefault(declaration.name.text, declaration)
        self.references[declaration.name.span] = first
        if first is not declaration:
            self.duplicate(declaration.name, first.name)
        return first is declaration

    def duplicate(self, name: s.Name, first: s.Name) -> None:
        """Reports a duplicate name. If one of the two is in a pack, the report points at the designer's own."""
        if name.span.file in self.loaded.packs and first.span.file not in self.loaded.packs:
            name, first = first, name
        help = f"The other is at {first.span}. Rename or remove one of them."
        self.report(Code.DUPLICATE, name.span, f"`{name.text}` is declared twice.", help)

    def find(self, table: Mapping[str, _D], name: s.Name, what: str, otherwise: str) -> _D:
        """The declaration of `name`, which is a `what`."""
        if name.text not in table:
            raise self.unknown(name, f"There is no {what} `{name.text}`.", table, otherwise)
        self.references[name.span] = table[name.text]
        return table[name.text]

    def unknown(self, name: s.Name, message: str, known: Collection[str], otherwise: str) -> CompileError:
        """The mistake of an undeclared name. It is silent if a part that could not be read may declare the name."""
        self.choices[name.span] = known
        if not self.loaded.whole or not self.loaded.unread.isdisjoint(name.text.split(".")):
            return CompileError()
        # Finding the nearest name is slow, and only the first mistakes are shown.
        help = suggest(name.text, known, otherwise) if len(self.diagnostics) < 2 * MAX_SHOWN else otherwise
        return mistake(Code.UNKNOWN_NAME, name.span, message, help)

    def need_viewer(self, span: Span, what: str) -> ir.KindType:
        """The viewer kind. Raises if the game has none; `what` names the construct that needs it."""
        if self.viewer:
            return self.viewer
        if self.declared(s.Viewer) or "viewer" in self.loaded.unread or not self.loaded.whole:
            raise CompileError
        help = f"Name the kind that has a point of view: `viewer {next(iter(self.fields), 'Person')}`."
        raise mistake(Code.NO_VIEWER, span, f"{what} needs a `viewer`, and this game has none.", help)

    def text(self, node: s.Node) -> str:
        """`node` as it is written, on one line."""
        source = self.loaded.sources[node.span.file][node.span.start : node.span.end]
        return " ".join(line.strip() for line in source.split("\n"))

    def quote(self, node: s.Node) -> str:
        """`node` as a message mentions it."""
        text = self.text(node)
        return f"`{text}`" if len(text) <= 60 else f"`{text[:50]}…`"

    def in_order(self, needs: Mapping[str, Collection[str]], cycle: Callable[[list[str]], Diagnostic]) -> list[str]:
        """The keys of `needs`, each after those that it needs. Any in a cycle are reported and left out."""
        graph = {name: sorted(needed) for name, needed in needs.items()}
        for _ in range(MAX_SHOWN):
            try:
                return [name for name in TopologicalSorter(graph).static_order() if name in graph]
            except CycleError as error:
                names: list[str] = error.args[1][::-1]
                self.note(CompileError(cycle(names)))
                for name in names[1:]:
                    del graph[name]
        return []


def typed(table: Mapping[str, _T], name: str) -> _T:
    """The typed form of a declaration. Raises silently if the declaration has a mistake, which was reported."""
    if name not in table:
        raise CompileError
    return table[name]


def at(node: s.Node) -> ir.Span:
    """Where `node` starts, as the rules record it."""
    return ir.Span(node.span.file, node.span.line, node.span.column)


def recursion(name: s.Name, cycle: list[str]) -> Diagnostic:
    """The mistake of a declaration that depends on itself."""
    steps = cycle if len(cycle) <= 8 else [*cycle[:6], "…", cycle[-1]]
    path = f": {' -> '.join(steps)}" if len(cycle) > 2 else ""
    help = "Rules cannot recurse. Break the circle, or keep the result in a `state` that events update."
    return Diagnostic(Code.RECURSION, name.span, f"{cycle[0][0].upper()}{cycle[0][1:]} depends on itself{path}.", help)
