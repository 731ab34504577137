"""Warnings about statements that are legal, but probably not what the designer meant."""

from collections.abc import Iterator, Sequence
from functools import cache

from lorelaw.compiler.frontend.symbols import Symbols
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Lint, Span

CODES = ("literal_braces", "roll_range", "unused_let")


def lints(game: Symbols) -> list[Lint]:
    """The warnings about a game's rules and actions, which have been checked."""
    used = cache(lambda: {node.span for span, node in game.references.items() if _is_use(span, node)})
    states = frozenset(name for name, each in game.values.items() if isinstance(each, s.Slot) and not each.keys)
    found: list[Lint] = []
    for routine in game.declared(s.Routine):
        outer = states.union(param.name.text for param in routine.params)
        found += (
            _unused_let(let, game) for let in _hiding(routine.body, outer, nested=False) if let.span not in used()
        )
        rolls = (each for each in s.statements_in(routine.body) if isinstance(each, s.Roll))
        found += filter(None, (_roll_range(each.value, game) for each in rolls))
    return found


def _is_use(span: Span, declared: s.Node) -> bool:
    return isinstance(declared, s.Let) and span != declared.name.span


def _hiding(block: Sequence[s.Stmt], outer: frozenset[str], *, nested: bool) -> Iterator[s.Let]:
    """Each `let` or `var` in a branch or a loop that has the name of something outside it."""
    visible = outer
    for each in block:
        if isinstance(each, s.Let) and nested and each.name.text in outer:
            yield each
        if isinstance(each, s.Let | s.Roll | s.Pool | s.Pick | s.Create):
            visible |= {each.name.text}
        elif isinstance(each, s.If):
            yield from _hiding(each.then, visible, nested=True)
            yield from _hiding(each.otherwise, visible, nested=True)
        elif isinstance(each, s.Loop):
            yield from _hiding(each.body, visible, nested=True)


def _unused_let(let: s.Let, game: Symbols) -> Lint:
    name = let.name.text
    message = f"This `{name}` is never used. It ends with its block, and does not change the outer `{name}`."
    help = f"To change the outer one, declare it with `var {name} = …`, and write `{name} = …` here."
    if isinstance(game.values.get(name), s.Slot):
        help = f"To change the state, write just `{name} = …`. A local that can change is declared with `var`."
    return Lint("unused_let", let.span.to(let.name.span), message, help)


def _roll_range(ends: s.Expr, game: Symbols) -> Lint | None:
    """`roll 1..6 + 2` reads like a die and a bonus. `roll 1..n - 1` and an upper end in parentheses do not."""
    if not isinstance(ends, s.Range) or game.text(ends.low) != "1" or ends.high.span.end != ends.span.end:
        return None
    sides, op = ends.high, ""
    while isinstance(sides, s.Binary) and sides.op in "+-" and sides.span.start == ends.high.span.start:
        op, sides = sides.op, sides.left
    is_number = isinstance(sides, s.Constant)
    if op != "+" and not (op and is_number):
        return None
    text, whole = game.text(sides), game.text(ends.high)
    if not whole.startswith(text):
        return None
    die = f"1d{text}" if is_number else f"1 d {text}" if isinstance(sides, s.Name | s.Dot | s.Call) else f"1 d ({text})"
    message = f"This rolls one die with `{whole}` sides, so its lowest result is still 1."
    help = f"For a die and a modifier, write `roll {die}{whole[len(text) :]}`. To keep this, write `roll 1..({whole})`."
    return Lint("roll_range", ends.span, message, help)
