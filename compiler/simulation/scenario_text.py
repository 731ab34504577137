"""Turns in the words of a scenario."""

from collections.abc import Mapping, Sequence

from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain, written_name
from lorelaw.runtime.messages import show
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn, default_of
from lorelaw.runtime.state import Value

_ESCAPES = str.maketrans({'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"})


def turn_text(program: Program, turn: Turn, rolls: Sequence[ir.Scalar] = ()) -> str:
    """A turn as a line that can be pasted into a scenario. Arguments at their defaults are left out."""
    events = [step_text(program, *proposal) for proposal in turn.proposals]
    envelope = _arguments_text(program, [program.envelope[name] for name in turn.envelope], turn.envelope)
    head = f"turn({envelope})" if envelope else "turn"
    body = f"{{ {', '.join(events)} }}" if events else "{}"
    results = ", ".join(name_text(result) if isinstance(result, str) else show(result) for result in rolls)
    return f"{head} {body}" + (f" rolls {results}" if rolls else "")


def step_text(program: Program, rule: ir.Rule, args: Mapping[str, Value], actor: str | None = None) -> str:
    """A step with its arguments, leaving out those at their defaults."""
    sender = f" as {name_text(actor)}" if actor else ""
    return f"{written_name(rule)}({_arguments_text(program, rule.params, args)}){sender}"


def _arguments_text(program: Program, params: Sequence[ir.Param], args: Mapping[str, Value]) -> str:
    given = [p for p in params if p.default is None or args[p.name] != default_of(program, p)]
    return ", ".join(f"{param.name}: {value_text(param.type, args[param.name])}" for param in given)


def value_text(of: ir.Type, value: Value) -> str:
    if isinstance(value, tuple):
        return "{" + ", ".join(value_text(of, item) for item in value) + "}"
    if not isinstance(value, str):
        return show(value)
    return _quoted(value) if plain(of) == ir.TEXT else name_text(value)


def name_text(name: str) -> str:
    return name if name.isidentifier() and name not in ("true", "false", "none") else _quoted(name)


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
