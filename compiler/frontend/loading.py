"""Follows `use` from the entry file, and decides which `with` blocks apply."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field

from lorelaw.compiler.cache import Pieces
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.suggestions import close_matches, did_you_mean
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, Diagnostic, Span, listing
from lorelaw.dsl.parser.ast_declarations import read_module

MAX_FILES = 200
MAX_TOTAL_CHARACTERS = 2_000_000

Reader = Callable[[str], str]
"""The text of a pack (`std.time`) or of a file named relative to the entry file. It raises `LorelawError`."""


@dataclass
class Loaded:
    """A game's declarations in order, each `use` replaced by what it includes."""

    sources: dict[str, str] = field(default_factory=dict)
    declarations: list[s.Declaration] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    header: s.GameHeader | None = None
    doc: str = ""
    packs: list[str] = field(default_factory=list)
    uses: dict[Span, str | None] = field(default_factory=dict)
    """The file that each `use` names, for editors."""
    unread: set[str] = field(default_factory=set)
    """The words in declarations that have syntax errors. An unknown name among them is not reported."""
    whole: bool = True
    """False if a file is missing. Then no unknown name is reported, since that file may declare it."""


def load(entry: str, text: str, read: Reader, packs: Collection[str], pieces: Pieces) -> Loaded:
    """Everything that the file `entry` declares or includes. `packs` names the packs that exist."""
    loader = _Loader(read, packs, pieces)
    written = loader.include(entry, text, ())
    loader.loaded.declarations = list(loader.active(written))
    return loader.loaded


class _Loader:
    def __init__(self, read: Reader, packs: Collection[str], pieces: Pieces) -> None:
        self.loaded = Loaded()
        self._read, self._packs, self._pieces = read, packs, pieces

    def include(self, name: str, text: str, users: tuple[str, ...]) -> list[s.Declaration]:
        loaded = self.loaded
        loaded.sources[name] = text
        module = self._pieces.of(f"syntax of {name}", text, s.Module, lambda: read_module(text, name))
        loaded.diagnostics += module.diagnostics
        loaded.unread |= module.unread or set()
        loaded.whole &= module.unread is not None
        header = self._header(name, module, is_entry=not users)
        # The scenarios and migrations of a pack, or of a used game, do not apply to the game that uses it.
        borrowed = bool(users) and (header is not None or name in self._packs)
        found: list[s.Declaration] = []
        for declaration in module.declarations:
            if isinstance(declaration, s.Use):
                found += self._use(declaration, (*users, name))
            elif not isinstance(declaration, s.GameHeader):
                found += _importable([declaration]) if borrowed else [declaration]
        if name in self._packs:
            loaded.packs.append(name)
        return found

    def _header(self, name: str, module: s.Module, *, is_entry: bool) -> s.GameHeader | None:
        headers = [each for each in module.declarations if isinstance(each, s.GameHeader)]
        for header in headers:
            if header is not module.declarations[0]:
                help = "A file has one such line, before everything else."
                self._report(Code.GAME_HEADER, header.span, "The `game` line must head the file.", help)
            elif not header.version.strip():
                self._report(Code.GAME_HEADER, header.span, "This version is empty.", 'Write one such as "1.0.0".')
        if is_entry:
            self.loaded.header, self.loaded.doc = (headers[0], headers[0].doc) if headers else (None, module.doc)
            if not headers and name not in self._packs and "game" not in self.loaded.unread and self.loaded.whole:
                first = module.declarations[0].span if module.declarations else Span(name, 0, 0, 1, 1)
                help = 'Begin the file with a line such as `game my_game version "1.0.0"`.'
                self._report(Code.GAME_HEADER, first, "This file does not say which game it is.", help)
        return headers[0] if headers else None

    def _use(self, use: s.Use, users: tuple[str, ...]) -> list[s.Declaration]:
        name = self._pack(use.name) if use.pack else self._file(use.name, users[-1])
        self.loaded.uses[use.name.span] = name
        if name in users:
            chain = " -> ".join([*users[users.index(name) :], name])
            help = "Move what they share into a third file, and use that from both."
            self._report(Code.USE_CYCLE, use.name.span, f"These files use each other: {chain}.", help)
            return []
        if name in self.loaded.sources:
            return []
        text = None if name is None else self._text(name, use.name.span)
        if name is None or text is None:
            self.loaded.whole = False
            return []
        return self.include(name, text, users)

    def _text(self, name: str, span: Span) -> str | None:
        sources = self.loaded.sources
        if len(sources) >= MAX_FILES or sum(map(len, sources.values())) > MAX_TOTAL_CHARACTERS:
            help = f"A game has at most {MAX_FILES} rule files and {MAX_TOTAL_CHARACTERS:,} characters in them."
            self._report(Code.TOO_LARGE, span, "This game's rules are too large.", help)
            return None
        try:
            return self._read(name)
        except LorelawError as error:
            hint = next((detail.hint for detail in error.details), "")
            self._report(Code.BAD_USE, span, error.message, hint)
            return None

    def _pack(self, name: s.Name) -> str | None:
        if name.text in self._packs:
            return name.text
        known = f"The packs are {listing(sorted(self._packs))}. " if self._packs else ""
        otherwise = f'{known}A file of your own is written in quotes: `use "./combat.law"`.'
        # Every pack starts with `std.`, which would make every name seem a near match.
        near = close_matches(name.text.partition(".")[2], (pack.removeprefix("std.") for pack in self._packs))
        help = did_you_mean(f"std.{each}" for each in near) or otherwise
        self._report(Code.BAD_USE, name.span, f"There is no pack `{name.text}`.", help)
        return None

    def _file(self, name: s.Name, user: str) -> str | None:
        path = name.text
        if user in self._packs:
            problem = "A pack can use only other packs.", "Write `use std.NAME`."
        elif not path.endswith(".law"):
            problem = (
                "Only a `.law` file can be used.",
                'Write `use "./combat.law"` for a file, `use std.time` for a pack.',
            )
        elif path.startswith("/") or path[1:2] == ":" or "\\" in path:
            problem = (
                "This path would not work on another machine.",
                'Start from this file, with `/`: "./rules/combat.law".',
            )
        else:
            return posixpath.normpath(posixpath.join(posixpath.dirname(user), path))
        self._report(Code.BAD_USE, name.span, *problem)
        return None

    def active(self, declarations: Iterable[s.Declaration]) -> Iterator[s.Declaration]:
        for declaration in declarations:
            if not isinstance(declaration, s.With):
                yield declaration
                continue
            for inner in declaration.declarations + declaration.otherwise:
                if isinstance(inner, s.Use | s.GameHeader):
                    help = "Move it to the top of the file."
                    self._report(Code.OUT_OF_PLACE, inner.span, "This cannot stand inside `with`.", help)
            packs = [self._pack(pack) for pack in declaration.packs]
            counts = all(pack in self.loaded.packs for pack in packs)
            yield from self.active(declaration.declarations if counts else declaration.otherwise)

    def _report(self, code: Code, span: Span, message: str, help: str) -> None:
        self.loaded.diagnostics.append(Diagnostic(code, span, message, help))


def _importable(declarations: Iterable[s.Declaration]) -> tuple[s.Declaration, ...]:
    return tuple(
        s.With(each.span, each.packs, _importable(each.declarations), _importable(each.otherwise))
        if isinstance(each, s.With)
        else each
        for each in declarations
        if not (isinstance(each, s.Migration) or s.may_name_a_world(each))
    )
