"""Expressions from the command line or from `table.yaml`, which ask about a state of a compiled game."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from lorelaw.compiler import sources
from lorelaw.compiler.cache import Pieces
from lorelaw.compiler.frontend.expressions import check, single
from lorelaw.compiler.frontend.loading import load
from lorelaw.compiler.frontend.lower import analyse
from lorelaw.compiler.frontend.scope import Names, Scope, fresh
from lorelaw.compiler.frontend.types import Typed, unbounded
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.resources import deep_recursion
from lorelaw.dsl.diagnostics import RulesError, Span
from lorelaw.dsl.parser.ast_expressions import expression
from lorelaw.dsl.parser.cst import parse_hole

MAX_QUERY_CHARACTERS = 10_000
_FILE = "EXPR"
"""What a diagnostic calls the text of a query."""


class QueryCompiler:
    """Compiles expressions against one game. It is not safe to share between threads."""

    @deep_recursion()
    def __init__(self, bundle: Bundle) -> None:
        entry, packs = bundle.rules.at.file, {*sources.pack_names(), *filter(sources.is_pack, bundle.sources)}
        loaded = load(entry, bundle.sources[entry], bundle.sources.__getitem__, packs, Pieces())
        _, self._game = analyse(loaded, bundle.worlds, bundle.format_version)

    def scope(
        self,
        entities: Iterable[tuple[str, str]] = (),
        variables: Mapping[str, ir.Type] | None = None,
        *,
        has_old: bool = False,
    ) -> Scope:
        """A scope with `variables`, in which `entities`, each a kind and an id, can be named as in an `expect`."""
        kinds: dict[str, tuple[str, ...]] = {}
        for kind, entity in dict.fromkeys(entities):
            kinds[entity] = (*kinds.get(entity, ()), kind)
        scope = replace(fresh(self._game, has_old=has_old), names=Names(variables or ()), entities=kinds)
        for name, of in (variables or {}).items():
            scope = scope.given(name, unbounded(of))
        return scope

    @deep_recursion()
    def compile(self, text: str, scope: Scope, wanted: ir.Type | None = None) -> Typed:
        """`text` as an expression of the type `wanted`, or else of any type but a set."""
        if not text.strip() or len(text) > MAX_QUERY_CHARACTERS:
            message = f"An expression has from 1 to {MAX_QUERY_CHARACTERS:,} characters."
            raise LorelawError("INVALID_INPUT", message, hint="Give one such as `ann.health`, or the name of a `def`.")
        game = self._game
        game.loaded.sources[_FILE] = text
        with game.recovering():
            written = expression(parse_hole(text, Span(_FILE, 0, len(text), 1, 1)))
            found = Typed(check(written, scope, wanted), wanted) if wanted else single(written, scope)
        if mistakes := list(game.diagnostics):
            game.diagnostics.clear()
            raise RulesError(mistakes, game.loaded.sources)
        return found


def compile_queries(bundle: Bundle, texts: Sequence[str], entities: Iterable[tuple[str, str]]) -> list[ir.Expr]:
    """Each text as an expression that is not a set. It may name `entities`, each a kind and an id, as `expect` does."""
    compiler, named = QueryCompiler(bundle), list(entities)
    return [compiler.compile(text, compiler.scope(named)).value for text in texts]
