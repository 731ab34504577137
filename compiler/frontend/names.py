"""Name resolution in expressions, and the messages for names that do not resolve."""

import re
from collections import ChainMap
from collections.abc import Mapping, MutableMapping
from typing import cast

from lorelaw.compiler.frontend.scope import Local, Scope
from lorelaw.compiler.frontend.symbols import Symbols, typed
from lorelaw.compiler.frontend.types import BUILT_IN, Typed, unbounded
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, CompileError, listing, mistake

FUNCTIONS = ("old", "sees", "openly", "min", "max")
"""The built-ins whose names no `def` or table may take."""
_CALLABLE = (*FUNCTIONS, "abs", "first")

_ELSEWHERE = {
    ir.ACTOR: ("a player's event or a `step` claim", "Take the person as a parameter, or make the event `by player`."),
    ir.VIEWER: ("`visible if`, `status` or `footer`", "Take the person as a parameter."),
    ir.SELF: ("a kind's or a field's `visible if`, or `plays if`", "Name the entity by a parameter or a key."),
    "everyone": ("`reveal … to everyone`", "To speak of every entity of a kind, write `all(p in Person: …)`."),
}
_FOREIGN = {
    **dict.fromkeys(("True", "TRUE", "yes"), "Write `true`."),
    **dict.fromkeys(("False", "FALSE", "no"), "Write `false`."),
    **dict.fromkeys(("None", "null", "nil", "nobody"), "Write `none`."),
    **dict.fromkeys(("roll", "random", "rand"), "Name the roll first: `let die = roll 1d6`."),
    **dict.fromkeys(("len", "length", "size"), "Count with `count(p in Person where …)`."),
    **dict.fromkeys(("this", "me"), "In a player's event the sender is `actor`; in `visible if` the entity is `self`."),
    **dict.fromkeys(("count", "sum", "some"), "Name a variable for it, as in `count(p in Person)`."),
    "all": "Write `all(p in Person: …)` in a condition, and `everyone` after `reveal … to`.",
    "player": "In a player's event, the sender is `actor`.",
    "gm": "The game master is no entity, and sees everything already.",
    "abs": "Write `abs(x)`.",
    "first": "Write `first(p in Person where … order by …)`.",
    "pick": "Write `let c = pick(c in Card where …)`, or `let hand = pick 5 of (c in Card)`.",
    "shuffle": "Write `shuffle(c in Card) into c.position`, as a statement of its own.",
    "dice": "Name the pool first: `let pool = dice 3d6`.",
    "order": "`in order` comes before `where`: `for p in Person in order where … { … }`.",
    "range": "Write a range with two dots, as in `for i in 1..n`.",
}


def is_declared(name: s.Name, scope: Scope) -> bool:
    """Whether `name` is a variable or a declared value, as opposed to a bare member."""
    return name.text in scope.variables or name.text in scope.game.values


def is_callable(name: str, game: Symbols) -> bool:
    """Whether the game has a `def` or a table of this name, which then hides a built-in such as `abs`."""
    found = game.values.get(name)
    return isinstance(found, s.Def) or (isinstance(found, s.Slot) and bool(found.keys))


def resolve(name: s.Name, scope: Scope, hint: ir.Type | None) -> Typed:
    """A variable, a declared value or a bare member. `hint` decides between those that share a name."""
    game, wanted = scope.game, plain(hint) if hint else None
    fits = isinstance(wanted, ir.EnumType) and name.text in game.members[wanted.name]
    if isinstance(wanted, ir.EnumType) and fits and not _is_value_of(name, scope, wanted):
        return member(game, wanted.name, name)
    if name.text in scope.variables:
        local = variable(name, scope)
        if isinstance(local.value, ir.Var) and local.value.name in scope.unborn:
            help = f"Put `create {name.text} {{ … }}` before this."
            raise mistake(Code.CREATION, name.span, f"`{name.text}` is used before it is created.", help)
        if local.pool_size:
            help = f"Go through its faces, as in `sum(f in {name.text}: f)` or `count(f in {name.text} where f == 6)`."
            raise mistake(Code.TYPE_MISMATCH, name.span, f"`{name.text}` is a pool of dice, not one value.", help)
        return Typed(local.value, local.type)
    kinds = scope.entities.get(name.text, ()) if scope.entities else ()
    if isinstance(wanted, ir.KindType) and wanted.name in kinds and not _is_value_of(name, scope, wanted):
        return Typed(ir.Lit(name.text, wanted), wanted)
    if name.text in game.values:
        return _value(name, scope)
    enums = list(game.positions.get(name.text, ()))
    if len(kinds or enums) > 1 and not isinstance(wanted, ir.EnumType):
        choices = listing((f"{owner}.{name.text}" for owner in kinds or enums), "or")
        raise mistake(Code.AMBIGUOUS, name.span, f"`{name.text}` could mean several things.", f"Write {choices}.")
    if kinds:
        return Typed(ir.Lit(name.text, ir.KindType(kinds[0])), ir.KindType(kinds[0]))
    if enums:
        return member(game, enums[0], name)
    raise undeclared(name, scope, wanted)


def variable(name: s.Name, scope: Scope) -> Local:
    """The variable `name`, which is in scope."""
    local = scope.variables[name.text]
    if local is None:
        raise CompileError
    if local.declared:
        scope.game.references[name.span] = local.declared
    return local


def member(game: Symbols, enum: str, name: s.Name) -> Typed:
    """A member of an enum."""
    members = game.members[enum]
    if name.text not in members:
        raise game.unknown(name, f"`{enum}` has no member `{name.text}`.", members, f"It has {listing(members)}.")
    game.references[name.span] = members[name.text]
    return Typed(ir.Lit(name.text, ir.EnumType(enum)), ir.EnumType(enum))


def field(game: Symbols, kind: str, name: s.Name) -> ir.Slot:
    """A field of a kind."""
    fields = game.fields[kind]
    if name.text not in fields:
        otherwise = f"It has {listing(fields)}." if fields else f"Declare it between the braces of `kind {kind}`."
        if isinstance(other := game.values.get(name.text), s.Slot | s.Def):
            otherwise = f"`{name.text}` is declared outside the kind. Write `{usage(game, other)}`."
        raise game.unknown(name, f"`{kind}` has no field `{name.text}`.", fields, otherwise)
    game.references[name.span] = fields[name.text]
    return typed(game.slots, f"{kind}.{name.text}")


def declaration(name: s.Name, scope: Scope) -> s.Const | s.Slot | s.Def:
    """The declared value `name`, which exists."""
    found = scope.game.references[name.span] = scope.game.values[name.text]
    if scope.constant and not isinstance(found, s.Const):
        help = "Write a fixed value here, or the name of a `const`."
        raise mistake(Code.NOT_CONSTANT, name.span, f"`{name.text}` can change during play.", help)
    return found


def usage(game: Symbols, declared: s.Slot | s.Def | s.Routine) -> str:
    """A declaration's name and parameters."""
    params = declared.keys if isinstance(declared, s.Slot) else declared.params
    if isinstance(declared, s.Slot) and not params:
        return declared.name.text
    return f"{declared.name.text}({', '.join(f'{each.name.text}: {game.text(each.type)}' for each in params)})"


def _is_value_of(name: s.Name, scope: Scope, wanted: ir.PlainType) -> bool:
    if name.text in scope.variables:
        local = scope.variables[name.text]
        return local is None or plain(local.type) == wanted
    game = scope.game
    slot = None if scope.constant else game.slots.get(name.text)
    found = game.constants.get(name.text) or (slot if slot and not slot.keys else None)
    return found is not None and plain(found.type) == wanted


def _value(name: s.Name, scope: Scope) -> Typed:
    game = scope.game
    match declaration(name, scope):
        case s.Const():
            return typed(game.constants, name.text)
        case s.Slot(keys=()):
            return Typed(ir.Read(name.text), unbounded(typed(game.slots, name.text).type))
        case s.Def(params=()):
            return Typed(ir.Call(name.text), unbounded(typed(game.signatures, name.text).type))
        case s.Slot() | s.Def() as found:
            message = f"`{name.text}` needs its arguments."
            raise mistake(Code.ARGUMENTS, name.span, message, f"It is declared as `{usage(game, found)}`.")


def undeclared(name: s.Name, scope: Scope, wanted: ir.PlainType | None = None) -> CompileError:
    """The mistake of a name that is no value here."""
    game, word = scope.game, name.text
    if word in _ELSEWHERE:
        if word in (ir.ACTOR, ir.VIEWER):
            game.need_viewer(name.span, f"`{word}`")
        where, help = _ELSEWHERE[word]
        return scope.misplaced(Code.OUT_OF_PLACE, name, f"`{word}` has a meaning only in {where}.", help)
    if word in game.types or word in BUILT_IN:
        help = f"Take one as a parameter (`x: {word}`), or speak of them all: `all(x in {word}: …)`."
        if members := game.members.get(word):
            help = f"Name one of its members, such as `{word}.{next(iter(members))}`."
        return mistake(Code.TYPE_MISMATCH, name.span, f"`{word}` is a type, not a value.", help)
    if word in game.actions and game.actions[word].type:
        message = f"`{word}` is an action, so its call must be the whole right side of a `let`, a `var` or a write."
        return mistake(
            Code.OUT_OF_PLACE, name.span, message, f"Write `let result = {word}(…)` first, and use `result`."
        )
    if word in game.actions or word in game.rules:
        what = "an action" if word in game.actions else "an event"
        help = "Only a `def`, a `state` or a `const` gives a value."
        if word in game.actions:
            help = f"To give one, declare `action {word}(…): Int {{ … }}` and end it with `return`."
        return mistake(Code.TYPE_MISMATCH, name.span, f"`{word}` is {what}, and has no value.", help)
    message = f"Nothing called `{word}` is declared here."
    if re.fullmatch(r"[dD][0-9]+", word):
        return game.unknown(name, message, (), f"Name the roll first: `let die = roll 1{word.lower()}`.")
    if word in _FOREIGN:
        return game.unknown(name, message, (), _FOREIGN[word])
    if owners := [kind for kind, fields in game.fields.items() if word in fields]:
        kinds = {each: local.type for each, local in reversed(list(scope.variables.items())) if local}
        held = (
            (each, kind.name) for each, kind in kinds.items() if isinstance(kind, ir.KindType) and kind.name in owners
        )
        holder, owner = next(held, ("x", owners[0]))
        return game.unknown(name, message, (), f"It is a field of `{owner}`. Say whose: `{holder}.{word}`.")
    tables: list[Mapping[str, object]] = [scope.variables, game.values, dict.fromkeys(_CALLABLE), scope.entities or {}]
    match wanted:
        case ir.EnumType(enum):
            tables.append(game.members[enum])
            otherwise = f"`{enum}` has {listing(game.members[enum])}."
        case ir.TextType():
            otherwise = f'Text goes in quotes: `"{word}"`.'
        case ir.KindType() if scope.entities is None:
            otherwise = (
                f"Rules cannot name one entity of a world. Keep {describe(wanted)} in a `state`, or take a parameter."
            )
        case _:
            otherwise = "Declare it with `state`, `const` or `def`, or make it a parameter."
    return game.unknown(name, message, ChainMap(*cast(list[MutableMapping[str, object]], tables)), otherwise)
