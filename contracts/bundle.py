"""The bundle: a compiled game as one JSON document. It is data, and nothing in it is ever executed as code."""

from typing import Literal

import msgspec

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Document as Document
from lorelaw.contracts.errors import LorelawError

FORMAT_VERSION = 2
"""Version 2 only adds to version 1, so one set of structs reads both."""


class Play(ir.Node, frozen=True):
    """One turn of a scenario, shaped as in a `commit` request.

    `rolls` are the results of its dice, in the order drawn. `refused` is the code that it must be refused with.
    """

    turn: Document
    at: ir.Span
    rolls: tuple[bool | int | str, ...] = ()
    refused: str | None = None


class Expect(ir.Node, frozen=True):
    """A condition that must hold at this point of a scenario. `Old` is the state before the last turn."""

    test: ir.Expr
    source: str
    at: ir.Span


class Scenario(ir.Node, frozen=True):
    """A scripted story. `world` is a world's name in the bundle, or a world."""

    name: str
    world: str | Document
    steps: tuple[Play | Expect, ...]
    at: ir.Span
    seed: int = 0
    doc: str = ""


class Change(ir.Node, frozen=True):
    """One change that a migration makes to stored state.

    `rename` moves a kind, a slot or a member (`Enum.member`) named `old` to `new`, and `drop` forgets `old`.
    `fill` gives every place of the slot `new` the result of `value`, which reads the migrated state and may mention
    the slot's keys.
    """

    op: Literal["rename", "drop", "fill"]
    at: ir.Span
    old: str = ""
    new: str = ""
    value: ir.Expr | None = None


class Migration(ir.Node, frozen=True):
    """The step from one version of a game to the next."""

    source: str
    target: str
    changes: tuple[Change, ...]
    at: ir.Span


class Lint(ir.Node, frozen=True):
    """A warning that the compiler found in the text of the rules. `check` reports it."""

    code: str
    message: str
    at: ir.Span
    help: str


class Bundle(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Everything that a session needs of a game."""

    format: Literal["lorelaw-bundle"]
    format_version: int
    """The version that the game was first compiled to. In version 1, claims that were added since only warn."""
    rules: ir.Rules
    sources: dict[str, str]
    """The text of each rule file by the name that spans use, which is relative to the entry file."""
    helpers: tuple[ir.Claim, ...] = ()
    """Invariants that the prover inferred. Its proofs rest on them, so a migrated state must meet them too."""
    worlds: dict[str, Document] = {}
    lore: tuple[Document, ...] = ()
    translations: dict[str, dict[str, str]] = {}
    """For each language, the translation of each message and name."""
    prompts: dict[str, str] = {}
    """The game's own prompt modules, by relative path."""
    scenarios: tuple[Scenario, ...] = ()
    migrations: tuple[Migration, ...] = ()
    lints: tuple[Lint, ...] = ()


class _Header(msgspec.Struct):
    format: Literal["lorelaw-bundle"]
    format_version: int


def encode(bundle: Bundle) -> bytes:
    """The bundle as JSON: the same bytes for the same game."""
    return msgspec.json.encode(bundle)


def decode(data: bytes) -> Bundle:
    """The bundle in `data`. This checks its shape, not that its rules are well typed."""
    try:
        version = msgspec.json.decode(data, type=_Header).format_version
        if not 1 <= version <= FORMAT_VERSION:
            raise LorelawError(
                "UNSUPPORTED_VERSION",
                f"This bundle has format version {version}, and this lorelaw reads versions 1 to {FORMAT_VERSION}.",
                hint="Upgrade lorelaw, or compile the game again from its rule files.",
            )
        return msgspec.json.decode(data, type=Bundle)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as problem:
        raise LorelawError(
            "INVALID_INPUT", f"This is not a bundle: {problem}.", hint="Make one with `lorelaw compile`."
        ) from problem
