"""The turn's envelope: the parameters of all hooks. Parameters with the same name share one value."""

from collections.abc import Sequence

from msgspec.structs import replace

from lorelaw.compiler.frontend.scope import fresh
from lorelaw.compiler.frontend.signatures import constant, parameters
from lorelaw.compiler.frontend.symbols import Symbols
from lorelaw.compiler.frontend.types import unbounded, with_inner
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import spell
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake

_REQUEST_KEYS = (
    "events",
    "summary",
    "turns",
    "session",
    "request_id",
    "revision",
    "replaces_turn",
    "language",
    "encoding_check",
)


def shared_parameters(game: Symbols, hooks: Sequence[s.Hook]) -> list[tuple[s.Hook, tuple[ir.Param, ...]]]:
    """Each hook with its parameters. A default, a range or a `secret` that one hook gives applies in every hook."""
    own = game.each(hooks, lambda hook: (hook, parameters(game, hook.params, secret=True)))
    merged: dict[str, ir.Param] = {}
    first: dict[str, s.Param] = {}
    for hook, params in own:
        for written, param in zip(hook.params, params, strict=True):
            if param.name in _REQUEST_KEYS:
                help = f'It would stand beside "events" in a request, which has its own "{param.name}".'
                game.report(
                    Code.RESERVED_NAME, written.name.span, f"`{param.name}` cannot name a hook's parameter.", help
                )
            with game.recovering():
                merged[param.name] = _merge(
                    merged.get(param.name, param), param, written, first.setdefault(param.name, written)
                )
    for written in (written for hook, _ in own for written in hook.params):
        if written.default and not game.failures:
            with game.recovering():
                constant(written.default, fresh(game), merged[written.name.text].type)
    return [
        (hook, tuple(merged[p.name] if unbounded(merged[p.name].type) == unbounded(p.type) else p for p in params))
        for hook, params in own
    ]


def _merge(known: ir.Param, param: ir.Param, written: s.Param, first: s.Param) -> ir.Param:
    help = f"Hooks share a parameter by its name; the other is at {first.span}. Make them agree, or rename one."
    if unbounded(known.type) != unbounded(param.type):
        message = f"`{param.name}` is `{spell(known.type)}` in another hook."
        raise mistake(Code.HOOK_PARAMETER, written.type.span, message, help)
    if known.default and param.default and known.default != param.default:
        raise mistake(Code.HOOK_PARAMETER, written.span, f"`{param.name}` has another default in another hook.", help)
    type = known.type
    ranges = [each for each in (plain(known.type), plain(param.type)) if isinstance(each, ir.IntType)]
    lows, highs = [r.low for r in ranges if r.low is not None], [r.high for r in ranges if r.high is not None]
    if lows:
        if max(lows) > min(highs):
            message = f"No number is in this range and in `{spell(known.type)}`, which another hook asks for."
            raise mistake(Code.HOOK_PARAMETER, written.type.span, message, help)
        type = with_inner(type, ir.IntType(max(lows), min(highs)))
    default, secret = known.default or param.default, known.secret or param.secret
    return replace(known, type=type, default=default, doc=known.doc or param.doc, secret=secret)
