"""The typed form of a game's rules: the one program that the runtime executes and the prover reads.

Names are resolved, constants folded, actions inlined, and `extend` and `on change` appended to the rules they
affect. Within one declaration no variable shadows another.

These are msgspec structs rather than dataclasses because every `commit` loads them: they are as frozen and as
matchable, and they are defined and decoded several times faster.
"""

from typing import Literal

from msgspec import Struct

Scalar = bool | int | str | None
"""A value that state can hold. Text, enum members and entity ids are all strings; `None` is `none`."""

ACTOR = "actor"
VIEWER = "viewer"
SELF = "self"

MAX_DICE = 1000
"""The most dice in one roll, and the most passes of a `repeat`."""


class Node(Struct, frozen=True, tag_field="is", tag=str.lower, omit_defaults=True, forbid_unknown_fields=True):
    """Anything in the rules."""


class Span(Struct, frozen=True, array_like=True):
    """Where something starts. `file` is a key of the bundle's sources; lines and columns count from 1."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


# Types


class BoolType(Node, frozen=True):
    """True or false."""


class IntType(Node, frozen=True):
    """A whole number. Bounds are a guard on an event's parameter, a claim on state, and ignored elsewhere."""

    low: int | None = None
    high: int | None = None


class TextType(Node, frozen=True):
    """Text, of which only equality is known."""


class EnumType(Node, frozen=True):
    """A member of an enum or a machine."""

    name: str


class KindType(Node, frozen=True):
    """An entity that exists."""

    name: str


PlainType = BoolType | IntType | TextType | EnumType | KindType


class OptionalType(Node, frozen=True):
    """A value or `none`."""

    inner: PlainType


class SetType(Node, frozen=True):
    """A finite set. State never holds one."""

    inner: PlainType


Type = PlainType | OptionalType | SetType


# Expressions


class Lit(Node, frozen=True):
    """A constant. It names an entity only in a scenario."""

    value: Scalar
    type: Type


class SetOf(Node, frozen=True):
    """`{a, b}`."""

    items: tuple["Expr", ...]
    inner: PlainType


class Var(Node, frozen=True):
    """A parameter, a `let`, a bound variable, or one of `ACTOR`, `VIEWER` and `SELF`."""

    name: str


class Read(Node, frozen=True):
    """The value of a field, a global or a table row. A numeric key outside its range gives the default."""

    slot: str
    keys: tuple["Expr", ...] = ()


class Call(Node, frozen=True):
    """A `def` applied to arguments. Its body reads the state that the call stands in, old or current."""

    name: str
    args: tuple["Expr", ...] = ()


class Not(Node, frozen=True):
    """`not`."""

    operand: "Expr"


class Logic(Node, frozen=True):
    """`and`, `or` or `implies`, left to right and short-circuit. `implies` has exactly two operands."""

    op: Literal["and", "or", "implies"]
    operands: tuple["Expr", ...]


class Cond(Node, frozen=True):
    """`if … then … else`. Both branches have one type, which is not a set."""

    test: "Expr"
    then: "Expr"
    otherwise: "Expr"


CompareOp = Literal["==", "!=", "<", "<=", ">", ">="]


class Compare(Node, frozen=True):
    """Equality of two values of one type, which is not a set, or the order of two integers."""

    op: CompareOp
    left: "Expr"
    right: "Expr"


ArithOp = Literal["+", "-", "*", "/", "%", "min", "max"]


class Arith(Node, frozen=True):
    """Integer arithmetic. `/` and `%` round down, and give 0 if the divisor is not positive. See `Bound`."""

    op: ArithOp
    left: "Expr"
    right: "Expr"


class Ordinal(Node, frozen=True):
    """A member's position in its enum, from 0. This is how members are ordered."""

    operand: "Expr"
    enum: str


class Member(Node, frozen=True):
    """`item in collection`. The item has the set's inner type."""

    item: "Expr"
    collection: "Expr"


class Wrap(Node, frozen=True):
    """A `T` used as a `T?`."""

    operand: "Expr"


class Unwrap(Node, frozen=True):
    """A `T?` used as a `T`, where a test has ruled out `none`."""

    operand: "Expr"


class Binder(Node, frozen=True):
    """`name in D`: over the set `within` if there is one, else over a whole kind or enum.

    Entities are visited in order of id, members in order of declaration, other values in their own order.
    `within` may mention earlier binders.
    """

    name: str
    type: PlainType
    within: "Expr | None" = None


QuantOp = Literal["all", "some", "no", "count", "sum"]


class Quant(Node, frozen=True):
    """`op(binders where where: body)`. The body is an integer for `sum` and a condition otherwise."""

    op: QuantOp
    binders: tuple[Binder, ...]
    body: "Expr"
    where: "Expr | None" = None


class First(Node, frozen=True):
    """The `value` at the first binding that meets `where`, or `none` if there is no such binding.

    The first is the one with the lowest `order`, and among those the one that is visited first. `value` is not
    optional, and `type` is its type. `max` and `min` arrive with `value` as their body and `order` made from it.
    """

    binders: tuple[Binder, ...]
    value: "Expr"
    type: PlainType
    where: "Expr | None" = None
    order: "Expr | None" = None


class Filter(Node, frozen=True):
    """`{x in D where test}`: the set of the binder's values that meet `test`."""

    binder: Binder
    test: "Expr"


class Range(Node, frozen=True):
    """The set of the integers from `low` to `high`, which is empty if `low` is larger."""

    low: "Expr"
    high: "Expr"


class Otherwise(Node, frozen=True):
    """What the optional `left` holds, or else `right`. The result is optional if `right` is."""

    left: "Expr"
    right: "Expr"


class Abs(Node, frozen=True):
    """The absolute value of an integer."""

    operand: "Expr"


class Attribute(Node, frozen=True):
    """A constant attribute of an enum's member."""

    operand: "Expr"
    enum: str
    name: str


class Drawn(Node, frozen=True):
    """One integer of the `Dice` pool or the `Shuffle` that `source` names: a die's face, or a candidate's position.

    `key` is the die's number, from 1, or the candidate. The compiler never asks for any other key.
    """

    source: Var
    key: "Expr"


class Old(Node, frozen=True):
    """The operand in the state before this step, or in a turn claim at the start of the turn.

    An entity created since then has its defaults there, or the values it was created with where there are none,
    but it does not exist: quantifiers skip it and nobody sees it. `Old` within `Old` changes nothing.
    """

    operand: "Expr"


class Sees(Node, frozen=True):
    """Whether a viewer sees a place: every entity among its keys, and its own `visible` condition."""

    viewer: "Expr"
    place: Read


class SeesEntity(Node, frozen=True):
    """Whether a viewer sees an entity: it exists, and its kind's `visible` condition holds."""

    viewer: "Expr"
    entity: "Expr"
    kind: str


class Openly(Node, frozen=True):
    """The operand, which is not a set, declared to be no secret here."""

    operand: "Expr"


Expr = (
    Lit
    | SetOf
    | Var
    | Read
    | Call
    | Not
    | Logic
    | Cond
    | Compare
    | Arith
    | Ordinal
    | Member
    | Wrap
    | Unwrap
    | Quant
    | First
    | Filter
    | Range
    | Otherwise
    | Abs
    | Attribute
    | Drawn
    | Old
    | Sees
    | SeesEntity
    | Openly
)

BOOL = BoolType()
INT = IntType()
TEXT = TextType()
TRUE = Lit(True, BOOL)
FALSE = Lit(False, BOOL)


class Hole(Node, frozen=True):
    """`{expr}` in a message. `source` is the text between the braces, by which a translation names it."""

    value: Expr
    source: str


class Message(Node, frozen=True):
    """Text with holes, which are not sets. `source` is the message as written: the key of its translations."""

    parts: tuple[str | Hole, ...]
    source: str


# Statements


class Require(Node, frozen=True):
    """Refuses the step. In a loop, the first binding that fails gives the message."""

    test: Expr
    code: str
    message: Message
    at: Span


class Bound(Node, frozen=True):
    """A condition without which the next statement has no proper meaning, such as that a divisor is positive.

    The compiler writes these, and `bounds:RULE` claims that none fails. One that does fail refuses the step. `what`
    says in words what must hold.
    """

    test: Expr
    what: str
    at: Span


class Let(Node, frozen=True):
    """Names a value for the rest of the block. Only a `mutable` one, which is not a set, can be updated."""

    name: str
    value: Expr
    at: Span
    mutable: bool = False


class Update(Node, frozen=True):
    """Gives a mutable local a new value, which outlasts the block. In a `For`, the local is one of that loop's."""

    name: str
    value: Expr
    at: Span


class Roll(Node, frozen=True):
    """Names a die roll for the rest of the block. `name` is unique among the draws and spawns of its rule."""

    name: str
    low: int
    high: int
    at: Span
    secret: bool = False
    """Marks the result as secret from every viewer. Only the proof of secrecy reads this."""


class Dice(Node, frozen=True):
    """Rolls `count` dice, each from `low` to `high`, and names their sum for the rest of the block.

    With `keep`, only that many count, or all if there are fewer: the highest, or else the `lowest`. With `pool`, the
    name stands for the faces, which `Drawn` reads. Earlier `Bound`s ensure that `count` is from 0 to `MAX_DICE`, that
    `keep` is not negative and that `low <= high`.
    """

    name: str
    count: Expr
    low: Expr
    high: Expr
    at: Span
    keep: Expr | None = None
    lowest: bool = False
    pool: bool = False
    secret: bool = False


class Pick(Node, frozen=True):
    """Names a random candidate, or `none` if there is none. With `count`, names a set of that many, or of all.

    The candidates are the binder's values that meet `where` and have a positive `weight`. Each is drawn in proportion
    to its weight, without replacement. A `count` below 1 gives the empty set. The result is secret unless `open`.
    """

    name: str
    binder: Binder
    at: Span
    where: Expr | None = None
    weight: Expr | None = None
    count: Expr | None = None
    open: bool = False


class Shuffle(Node, frozen=True):
    """Names a random order of the n candidates, in which `Drawn` gives each its position from 1 to n.

    It writes nothing: the compiler follows it with a `For` that does. The order is secret unless `open`.
    """

    name: str
    binder: Binder
    at: Span
    where: Expr | None = None
    open: bool = False


class Assign(Node, frozen=True):
    """A write. `+=` and `-=` arrive as a plain write of a sum.

    In a `For`, each variable of each enclosing `For` is one of the place's keys, as a bare `Var`.
    """

    place: Read
    value: Expr
    at: Span


class If(Node, frozen=True):
    """A branch. An inlined action is a branch whose test is `TRUE`, so that its names end with it."""

    test: Expr
    then: tuple["Stmt", ...]
    otherwise: tuple["Stmt", ...]
    at: Span


class For(Node, frozen=True):
    """A parallel loop. Every read in it sees the state before the outermost `For`.

    Each statement, however deeply nested, runs for all bindings before the next. The later write wins.
    """

    binders: tuple[Binder, ...]
    where: Expr | None
    body: tuple["Stmt", ...]
    at: Span


class ForInOrder(Node, frozen=True):
    """A sequential loop; never in a `For`. Each pass sees what the one before it wrote.

    The bindings and their `order` are fixed on entry. They run from the lowest `order`, and then as they are visited.
    `repeat n` arrives as a loop over the `Range` from 1 to n.
    """

    binders: tuple[Binder, ...]
    where: Expr | None
    order: Expr | None
    body: tuple["Stmt", ...]
    at: Span


class Create(Node, frozen=True):
    """Brings an entity to life; never in a `For`, and in a `ForInOrder` only with `spawn`.

    `name` is a `new` parameter. With `spawn`, it is instead bound, for the rest of the block, to a fresh id that
    the runtime draws. `fields` maps slots to values, all computed before the entity exists, and holds at least
    those without a default.
    """

    name: str
    kind: str
    fields: tuple[tuple[str, Expr], ...]
    at: Span
    spawn: bool = False


class Reveal(Node, frozen=True):
    """Tells an audience a value, which is not a set, or a message with the values of its holes.

    The audience is a viewer, an optional viewer, a set of viewers or, if `None`, everyone and the spectator.
    `source` is the value as the designer wrote it.
    """

    value: Expr | Message
    audience: Expr | None
    source: str
    at: Span


class Uncover(Node, frozen=True):
    """Declares that who sees `target`, a kind or a slot, may change. It does nothing when it runs."""

    target: str
    at: Span


Chance = Roll | Dice | Pick | Shuffle
Stmt = Require | Bound | Let | Update | Chance | Assign | If | For | ForInOrder | Create | Reveal | Uncover


# Declarations


class Param(Node, frozen=True):
    """A parameter or a table's key. A default is a `Lit`, or a `SetOf` them."""

    name: str
    type: Type
    default: Lit | SetOf | None = None
    new: bool = False
    doc: str = ""
    secret: bool = False
    """Marks the argument as secret from every viewer but the actor. Only the proof of secrecy reads this."""


class Visibility(Node, frozen=True):
    """Who sees something, besides the game master.

    `viewer` is the condition for the viewer `VIEWER`, and `spectator` the part of it that mentions no viewer.
    A kind's may mention `SELF`, and a slot's its keys. No visibility depends on itself.
    """

    viewer: Expr
    spectator: Expr


PUBLIC = Visibility(TRUE, TRUE)
HIDDEN = Visibility(FALSE, FALSE)


class Enum(Node, frozen=True):
    """An enum. With `edges` it is a machine."""

    name: str
    members: tuple[str, ...]
    at: Span
    edges: tuple[tuple[str, str], ...] | None = None
    doc: str = ""
    attributes: tuple[tuple[str, tuple[Lit, ...]], ...] = ()
    """Each attribute's name, and its value for each member. The values of one attribute have one type."""


class Kind(Node, frozen=True):
    """A kind of entity. Its fields are the slots that it owns. Each kind has its own ids."""

    name: str
    visible: Visibility
    at: Span
    doc: str = ""


class Slot(Node, frozen=True):
    """A field, a global or a table: a function from keys to values. A key is an entity, a member or a bounded integer.

    A field is named `Kind.field`, has an `owner`, and has the one key `SELF`. A table always has a default; a
    field or global without one is given by the world, or by `create`. A `turn` slot always has a default.
    """

    name: str
    keys: tuple[Param, ...]
    type: PlainType | OptionalType
    default: Lit | None
    visible: Visibility
    at: Span
    owner: str | None = None
    turn: bool = False
    guarded: bool = False
    doc: str = ""


class Viewer(Node, frozen=True):
    """The kind that has a point of view, and which of them (`SELF`) can be an actor."""

    kind: str
    plays: Expr = TRUE


class Def(Node, frozen=True):
    """A named expression. It mentions only its parameters, and has no `Old`."""

    name: str
    params: tuple[Param, ...]
    type: Type
    body: Expr
    at: Span
    doc: str = ""


class Event(Node, frozen=True):
    """What a caller may propose.

    Before the body runs, arguments are within their bounds, entities exist and `new` ids are unused and distinct.
    In a player's event `ACTOR` is a viewer who plays and who sees every entity among the arguments. An
    `unblockable` one is admitted on the weaker conditions of `safe_words.py`.
    """

    name: str
    params: tuple[Param, ...]
    by: Literal["gm", "player", "admin"]
    body: tuple[Stmt, ...]
    at: Span
    meta: bool = False
    unblockable: bool = False
    confirmed: bool = False
    doc: str = ""


class Reaction(Node, frozen=True):
    """Fires by itself while `test` holds. Parameters have the types of keys; `order` is an integer."""

    name: str
    params: tuple[Param, ...]
    test: Expr
    order: Expr | None
    body: tuple[Stmt, ...]
    at: Span
    doc: str = ""


class Hook(Node, frozen=True):
    """Runs at one end of every turn. Its parameters come from the turn's envelope, which all hooks share by name.

    `name` is unique among rules: the phase, then the phase with `#2`, and so on.
    """

    name: str
    phase: Literal["turn_start", "turn_end"]
    params: tuple[Param, ...]
    body: tuple[Stmt, ...]
    at: Span
    doc: str = ""


Rule = Event | Reaction | Hook


class Claim(Node, frozen=True):
    """A claim, or with the form `initially` a condition on starting worlds.

    `range:…` claims are invariants and `machine:…` claims are steps, written out in full by the compiler; `slot`
    names what they are about. `on` limits a step claim to those rules. In a step claim `ACTOR` is optional.
    An invariant `bounds:REACTION` holds the `Bound`s of that reaction's condition and order.
    """

    id: str
    form: Literal["initially", "invariant", "step", "turn", "possible"]
    test: Expr
    at: Span
    on: tuple[str, ...] = ()
    slot: str | None = None
    doc: str = ""
    world: str | None = None
    """The world from which the story of a `possible` claim must start."""


class Notice(Node, frozen=True):
    """A line of text for each binding that meets `test`, in `order`. It changes nothing and blocks nothing.

    `remind`, `due` and `brief` are for the game master. `status` and `footer` are for one viewer, `VIEWER`, and are
    computed from that viewer's view alone. When space is short, lines of a lower `priority` are dropped first.
    """

    name: str
    section: Literal["remind", "due", "brief", "status", "footer"]
    params: tuple[Param, ...]
    test: Expr
    order: Expr | None
    message: Message
    at: Span
    priority: int = 0
    doc: str = ""


class Rules(Node, frozen=True):
    """A whole game, packs included, each part in order of declaration.

    A turn puts `turn` slots back to their defaults, then runs each `turn_start` hook, each proposed event and each
    `turn_end` hook. Each of those is a step, as is each firing of a reaction; after every step reactions fire until
    none is enabled. The reset is no step: `Old` in the first hook and in turn claims sees its result. Invariants are
    judged after the first hook, or after the reset itself where there is no `turn_start` hook.
    """

    name: str
    version: str
    at: Span
    packs: tuple[str, ...] = ()
    viewer: Viewer | None = None
    enums: tuple[Enum, ...] = ()
    kinds: tuple[Kind, ...] = ()
    slots: tuple[Slot, ...] = ()
    defs: tuple[Def, ...] = ()
    events: tuple[Event, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    hooks: tuple[Hook, ...] = ()
    claims: tuple[Claim, ...] = ()
    notices: tuple[Notice, ...] = ()
    doc: str = ""
