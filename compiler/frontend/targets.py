"""What statements act on: the place written, the fields of a new entity, an audience, what is uncovered."""

from lorelaw.compiler.frontend import names
from lorelaw.compiler.frontend.expressions import check, infer
from lorelaw.compiler.frontend.scope import Scope
from lorelaw.compiler.frontend.symbols import Symbols
from lorelaw.compiler.frontend.type_errors import given_twice
from lorelaw.compiler.frontend.types import Typed
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, listing, mistake


def place(written: s.Expr, scope: Scope) -> tuple[ir.Read, Typed]:
    """The place that a statement writes, and its present value."""
    game = scope.game
    with game.flawless():
        found = infer(written, scope)
    value = found.value.operand if isinstance(found.value, ir.Unwrap) else found.value
    if isinstance(value, ir.Read):
        return value, found
    name = written.name if isinstance(written, s.Call) else written
    word = name.text if isinstance(name, s.Name) else ""
    help = "Only a field or a `state` can be written."
    if word in scope.variables:
        what, local = "a name for a value", scope.variables[word]
        if local and isinstance(local.declared, s.Let):
            help = f"For a local that can change, declare it with `var {word} = …` in place of `let`."
        else:
            help = f"Copy it into a local that can change: `var new_{word} = {word}`."
        if isinstance(game.values.get(word), s.Slot):
            help = f"It hides the `state` of the same name. Rename this `{word}`."
    else:
        what = "worked out by a `def`" if isinstance(game.values.get(word), s.Def) else "fixed"
    raise mistake(Code.NOT_WRITABLE, written.span, f"{game.quote(written)} is {what}, and cannot be changed.", help)


def creation_values(written: s.Create, kind: str, scope: Scope) -> tuple[tuple[str, ir.Expr], ...]:
    """The slots that a creation fills, and their values."""
    game = scope.game
    given: dict[str, s.Name] = {}
    values = []
    understood = 0
    for each in written.values:
        with game.recovering():
            if given.setdefault(each.name.text, each.name) is not each.name:
                raise given_twice(each.name)
            slot = names.field(game, kind, each.name)
            values.append((slot.name, check(each.value, scope, slot.type)))
            understood += 1
    missing = [name for name, field in game.fields[kind].items() if field.default is None and name not in given]
    if missing and understood == len(written.values):
        message = f"This `{kind}` has no value for {listing(missing)}."
        help = f"Add `{missing[0]}: …` between the braces, or give the field a default."
        game.report(Code.MISSING_VALUE, written.span.to((written.kind or written.name).span), message, help)
    return tuple(values)


def audience(written: s.Expr, scope: Scope) -> ir.Expr | None:
    """Whom a `reveal` tells, or `None` for everyone."""
    if isinstance(written, s.Name) and written.text == "everyone":
        return None
    viewer = scope.game.need_viewer(written.span, "Telling someone in particular")
    found = infer(written, scope, ir.SetType(viewer) if isinstance(written, s.SetOf | s.Filter) else viewer)
    if plain(found.type) != viewer:
        message = f"{scope.game.quote(written)} is {describe(found.type)}, and only {describe(viewer)} can be told."
        raise mistake(Code.TYPE_MISMATCH, written.span, message, "Name one of them, a set of them, or `everyone`.")
    return found.value


def uncovered(target: s.Name, game: Symbols) -> str:
    """The kind or slot that `uncover` names."""
    known: dict[str, s.Named] = {**game.kinds}
    owner, dot, field = target.text.partition(".")
    if dot and owner in game.fields:
        game.references[target.span] = game.fields[owner].get(field, game.types[owner])
        return names.field(game, owner, s.Name(target.span, field)).name
    known |= {name: each for name, each in game.values.items() if isinstance(each, s.Slot)}
    owners = [kind for kind, fields in game.fields.items() if (field or owner) in fields]
    if target.text not in known and owners:
        help = f"Name the field by its kind: `uncover {owners[0]}.{field or owner}`."
        raise game.unknown(target, f"There is no kind or state `{target.text}`.", (), help)
    return game.find(
        known, target, "kind or state", "Write `uncover Kind`, `uncover Kind.field` or `uncover table`."
    ).name.text
