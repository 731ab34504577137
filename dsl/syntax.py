"""The syntax tree: what a rule file says, before any name is looked up."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from lorelaw.dsl.diagnostics import Diagnostic, Span


class Node(Struct, frozen=True, gc=False, tag_field="is"):
    """Anything written in a rule file."""

    span: Span


# Expressions


class Name(Node, frozen=True):
    """A name, where it is declared or used."""

    text: str


class Constant(Node, frozen=True):
    """A number, text, `true`, `false` or `none`."""

    value: bool | int | str | None


class SetOf(Node, frozen=True):
    """`{a, b}`."""

    items: tuple["Expr", ...]


class Dot(Node, frozen=True):
    """A field of an entity, or a member of an enum."""

    base: "Expr"
    name: Name


class Call(Node, frozen=True):
    """A table's row, a `def` or a built-in such as `old`; as a statement, an action."""

    name: Name
    args: tuple["Expr", ...]


class Not(Node, frozen=True):
    """`not`."""

    operand: "Expr"


class Logic(Node, frozen=True):
    """`and`, `or` or `implies`."""

    op: Literal["and", "or", "implies"]
    operands: tuple["Expr", ...]


class Binary(Node, frozen=True):
    """Arithmetic, a comparison or `in`. `-x` is `0 - x`."""

    op: str
    left: "Expr"
    right: "Expr"


class Choice(Node, frozen=True):
    """`if … then … else`."""

    test: "Expr"
    then: "Expr"
    otherwise: "Expr"


class Binder(Node, frozen=True):
    """`name in domain`."""

    name: Name
    domain: "Expr"


class Quantifier(Node, frozen=True):
    """`all`, `some`, `no`, `count` or `sum`."""

    op: str
    binders: tuple[Binder, ...]
    where: "Expr | None"
    body: "Expr | None"


SELECTIONS = ("first", "max", "min", "pick")


class Selection(Node, frozen=True):
    """`first`, `max`, `min`, `pick` or `shuffle`, with the candidates that it chooses among."""

    op: str
    binders: tuple[Binder, ...]
    where: "Expr | None" = None
    order: "Expr | None" = None
    body: "Expr | None" = None


class Filter(Node, frozen=True):
    """`{x in D where test}`."""

    binder: Binder
    test: "Expr"


class Otherwise(Node, frozen=True):
    """`left otherwise right`."""

    left: "Expr"
    right: "Expr"


class Range(Node, frozen=True):
    """`low..high`. As an expression it stands only after `in`, or as a pattern."""

    low: "Expr"
    high: "Expr"


class Arm(Node, frozen=True):
    """`patterns -> value` in a `match`. The `else` arm has no patterns."""

    patterns: tuple["Expr", ...]
    value: "Expr"


class Match(Node, frozen=True):
    """`match subject { arms }`."""

    subject: "Expr"
    arms: tuple[Arm, ...]


class Dice(Node, frozen=True):
    """`count d sides`, perhaps with `keep`. It stands only in a roll or a pool."""

    count: "Expr"
    sides: "Expr"
    keep: "Expr | None"
    lowest: bool


Expr = (
    Name
    | Constant
    | SetOf
    | Dot
    | Call
    | Not
    | Logic
    | Binary
    | Choice
    | Quantifier
    | Selection
    | Filter
    | Otherwise
    | Range
    | Match
    | Dice
)


class Message(Node, frozen=True):
    """Text with holes. Each hole is its expression and the text between its braces."""

    parts: tuple[str | tuple[Expr, str], ...]
    source: str


class Type(Node, frozen=True):
    """A type as written."""

    name: Name
    range: Range | None
    optional: bool
    set: bool
    new: bool


class Value(Node, frozen=True):
    """`name: value`."""

    name: Name
    value: Expr


# Statements


class Require(Node, frozen=True):
    """`require test else CODE "message"`."""

    test: Expr
    code: Name
    message: Message


class Let(Node, frozen=True):
    """`let name = value` or, if `mutable`, `var name = value`."""

    name: Name
    type: Type | None
    value: Expr
    mutable: bool


class Roll(Node, frozen=True):
    """`let name = roll value`, where the value is a range, or arithmetic on dice."""

    name: Name
    value: Expr
    secret: bool


class Pool(Node, frozen=True):
    """`let name = dice 3d6`."""

    name: Name
    dice: Dice
    secret: bool


class Pick(Node, frozen=True):
    """`let name = pick(…)` or `let name = pick count of (…)`."""

    name: Name
    candidates: Selection
    count: Expr | None
    open: bool


class Shuffle(Node, frozen=True):
    """`shuffle(…) into place`."""

    candidates: Selection
    place: Expr
    open: bool


class Create(Node, frozen=True):
    """`create name { … }` or, with a kind, `let name = new Kind { … }`."""

    name: Name
    kind: Name | None
    values: tuple[Value, ...]


class Assign(Node, frozen=True):
    """`=`, `+=` or `-=`."""

    place: Expr
    op: str
    value: Expr


class If(Node, frozen=True):
    """`if test { … } else { … }`."""

    test: Expr
    then: tuple["Stmt", ...]
    otherwise: tuple["Stmt", ...]


class For(Node, frozen=True):
    """`for binders where … { … }`."""

    binders: tuple[Binder, ...]
    where: Expr | None
    body: tuple["Stmt", ...]


class ForInOrder(Node, frozen=True):
    """`for binders in order by … where … { … }`."""

    binders: tuple[Binder, ...]
    where: Expr | None
    order: Expr | None
    body: tuple["Stmt", ...]


class Repeat(Node, frozen=True):
    """`repeat count { … }`."""

    count: Expr
    body: tuple["Stmt", ...]


class Return(Node, frozen=True):
    """`return`, which is the last statement of its block."""

    value: Expr | None


class BracedText(Node, frozen=True):
    """One string with braces after `reveal`. It is `message` if that compiles, and otherwise the plain `text`.

    If the braces cannot even be parsed, `message` is `None` and `problem` says why.
    """

    text: Constant
    message: Message | None
    problem: str = ""


class Reveal(Node, frozen=True):
    """`reveal value to audience`."""

    value: Expr | Message | BracedText
    audience: Expr


class Uncover(Node, frozen=True):
    """`uncover target`, whose name may have a dot."""

    target: Name


Chance = Roll | Pool | Pick | Shuffle
Loop = For | ForInOrder | Repeat
Stmt = Require | Let | Chance | Create | Assign | Call | If | Loop | Return | Reveal | Uncover


# Declarations


class Named(Node, frozen=True):
    """A declaration or a parameter, which has a name and may have a `##` comment."""

    name: Name
    doc: str


class Param(Named, frozen=True):
    """A parameter, or a table's key."""

    type: Type
    default: Expr | None
    secret: bool


class GameHeader(Named, frozen=True):
    """`game name version "…"`."""

    version: str


class Use(Named, frozen=True):
    """`use std.name`, or `use "path"`."""

    pack: bool


class With(Node, frozen=True):
    """Declarations that apply only if the game uses all these packs, and those that apply otherwise."""

    packs: tuple[Name, ...]
    declarations: tuple["Declaration", ...]
    otherwise: tuple["Declaration", ...]


class Const(Named, frozen=True):
    """`const` or `override`."""

    type: Type | None
    value: Expr
    override: bool


class Enum(Named, frozen=True):
    """An enum or, with `edges`, a machine. A machine's `members` repeats a name each time it is written."""

    members: tuple[Name, ...]
    edges: tuple[tuple[str, str], ...] | None
    extend: bool
    attributes: tuple[tuple[Value, ...], ...] = ()
    """The attributes of each of an enum's members."""


class Slot(Named, frozen=True):
    """A field, a global or a table."""

    modifiers: frozenset[str]
    keys: tuple[Param, ...]
    type: Type
    default: Expr | None
    visible: Expr | None


class Kind(Named, frozen=True):
    """`kind` or `extend kind`."""

    public: bool
    visible: Expr | None
    fields: tuple[Slot, ...]
    extend: bool


class Viewer(Named, frozen=True):
    """`viewer Kind plays if …`."""

    plays: Expr | None


class Def(Named, frozen=True):
    """A named expression."""

    params: tuple[Param, ...]
    type: Type
    body: Expr


class Routine(Named, frozen=True):
    """A declaration that has parameters and statements."""

    params: tuple[Param, ...]
    body: tuple[Stmt, ...]


class Action(Routine, frozen=True):
    """Named statements. With a `type`, they return a value."""

    type: Type | None


class Event(Routine, frozen=True):
    """`event name(…) by … { … }`."""

    modifiers: frozenset[str]
    by: Name


class Extension(Routine, frozen=True):
    """`extend event`."""


class Reaction(Routine, frozen=True):
    """`when name(…) if test order by … { … }`."""

    test: Expr
    order: Expr | None


class Hook(Routine, frozen=True):
    """`on turn_start`, `on turn_end` or `on change`."""


class Claim(Named, frozen=True):
    """A claim, or `initially`."""

    form: str
    on: tuple[Name, ...]
    test: Expr
    world: Name | None


class Notice(Named, frozen=True):
    """`remind`, `due`, `brief`, `status` or `footer`."""

    section: str
    params: tuple[Param, ...]
    test: Expr | None
    order: Expr | None
    priority: Expr | None
    message: Message


class Entity(Node, frozen=True):
    """`Kind id { … }` in a scenario's world."""

    kind: Name
    id: Name
    values: tuple[Value, ...]


class Fact(Node, frozen=True):
    """A global or a row in a scenario's world. Without a value it is true."""

    name: Name
    keys: tuple[Expr, ...]
    value: Expr | None


class Proposal(Node, frozen=True):
    """An event in a scenario's turn."""

    name: Name
    args: tuple[Value, ...]
    actor: Name | None


class Play(Node, frozen=True):
    """A scenario's turn."""

    envelope: tuple[Value, ...]
    events: tuple[Proposal, ...]
    rolls: tuple[bool | int | str, ...]
    refused: str | None


class Expect(Node, frozen=True):
    """A scenario's condition."""

    test: Expr


class Scenario(Named, frozen=True):
    """A scripted story, in a named world or one of its own."""

    world: Name | tuple[Entity | Fact, ...]
    seed: int
    steps: tuple[Play | Expect, ...]


class Change(Node, frozen=True):
    """`rename old -> new`, `drop old` or `fill new = value`."""

    old: Name | None
    new: Name | None
    value: Expr | None


class Migration(Node, frozen=True):
    """`migrate "source" -> "target" { … }`."""

    source: Name
    target: Name
    changes: tuple[Change, ...]


Declaration = (
    GameHeader
    | Use
    | With
    | Const
    | Enum
    | Kind
    | Slot
    | Viewer
    | Def
    | Action
    | Event
    | Extension
    | Reaction
    | Hook
    | Claim
    | Notice
    | Scenario
    | Migration
)


class Module(Struct, frozen=True):
    """One file. Declarations with syntax errors are left out.

    `unread` holds the words of those declarations, or is `None` if the whole file was given up.

    `doc` is a `##` comment that opens the file and is followed by an empty line or a `use`.
    """

    declarations: tuple[Declaration, ...]
    diagnostics: tuple[Diagnostic, ...]
    unread: frozenset[str] | None
    doc: str


def descend(roots: Iterable[Node | None]) -> Iterator[Node]:
    """Every node in `roots`, parents first and left to right."""
    pending: list[object] = [tuple(roots)]
    while pending:
        item = pending.pop()
        if isinstance(item, Node):
            yield item
            pending.extend(reversed(astuple(item)))
        elif isinstance(item, tuple):
            pending.extend(reversed(item))


def statements_in(block: Iterable[Stmt]) -> Iterator[Stmt]:
    """Every statement in `block`, including those in its branches and loops."""
    for statement in block:
        yield statement
        if isinstance(statement, If):
            yield from statements_in(statement.then + statement.otherwise)
        elif isinstance(statement, Loop):
            yield from statements_in(statement.body)


def as_binder(expr: Expr) -> Binder | None:
    """The binder that `expr` spells, if it has the form `name in domain`."""
    if isinstance(expr, Binary) and expr.op == "in" and isinstance(expr.left, Name):
        return Binder(expr.span, expr.left, expr.right)
    return None


def is_none(expr: Expr) -> bool:
    """Whether `expr` is the word `none`."""
    return isinstance(expr, Constant) and expr.value is None


def may_name_a_world(declaration: Declaration) -> bool:
    """Whether a declaration belongs with its own game's worlds: a scenario, or a `possible … in world`."""
    return isinstance(declaration, Scenario) or (isinstance(declaration, Claim) and declaration.world is not None)
