"""Expressions given on the command line, which ask about a state of a game that has already been compiled."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from lorelaw.compiler import sources
from lorelaw.compiler.cache import Pieces
from lorelaw.compiler.frontend.expressions import single
from lorelaw.compiler.frontend.loading import load
from lorelaw.compiler.frontend.lower import analyse
from lorelaw.compiler.frontend.scope import fresh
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


@deep_recursion()
def compile_queries(bundle: Bundle, texts: Sequence[str], entities: Iterable[tuple[str, str]]) -> list[ir.Expr]:
    """Each text as an expression that is not a set. It may name `entities`, each a kind and an id, as `expect` does."""
    entry, packs = bundle.rules.at.file, {*sources.pack_names(), *filter(sources.is_pack, bundle.sources)}
    loaded = load(entry, bundle.sources[entry], bundle.sources.__getitem__, packs, Pieces())
    _, game = analyse(loaded, bundle.worlds, bundle.format_version)
    kinds: dict[str, tuple[str, ...]] = {}
    for kind, entity in dict.fromkeys(entities):
        kinds[entity] = (*kinds.get(entity, ()), kind)
    queries = []
    for text in texts:
        if not text.strip() or len(text) > MAX_QUERY_CHARACTERS:
            message = f"An expression has from 1 to {MAX_QUERY_CHARACTERS:,} characters."
            raise LorelawError("INVALID_INPUT", message, hint="Give one such as `ann.health`, or the name of a `def`.")
        game.loaded.sources[_FILE] = text
        with game.recovering():
            written = expression(parse_hole(text, Span(_FILE, 0, len(text), 1, 1)))
            queries.append(single(written, replace(fresh(game), entities=kinds)).value)
        if game.diagnostics:
            raise RulesError(game.diagnostics, game.loaded.sources)
    return queries
