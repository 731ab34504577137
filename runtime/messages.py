"""Values and messages as text."""

from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.ir import Scalar
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import Env, State, Value


class Said(NamedTuple):
    """A message, and the value of each of its holes."""

    message: ir.Message
    values: tuple[Scalar, ...]

    @property
    def holes(self) -> dict[str, Scalar]:
        """The values by the text between their braces, which is how a translation names them."""
        sources = [part.source for part in self.message.parts if isinstance(part, ir.Hole)]
        return dict(zip(sources, self.values, strict=True))

    @property
    def text(self) -> str:
        """The message as the designer wrote it, filled in."""
        values = iter(self.values)
        return "".join([part if isinstance(part, str) else show(next(values)) for part in self.message.parts])


def say(program: Program, message: ir.Message, state: State, env: Env) -> Said:
    """`message` with its holes evaluated."""
    holes = [part.value for part in message.parts if isinstance(part, ir.Hole)]
    return Said(message, tuple([program.compile(hole)(state, env) for hole in holes]))


def show(value: Value) -> str:
    """A value in the words of the rule language, with text and ids bare."""
    if isinstance(value, tuple):
        return "{" + ", ".join(map(show, value)) + "}"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def place_name(program: Program, slot: str, keys: Keys) -> str:
    """A place as a rule would write it: `clock`, `fox.coins` or `knows(fox, ledger)`."""
    if program.slots[slot].owner:
        return f"{keys[0]}.{field_name(slot)}"
    return f"{slot}({', '.join(map(str, keys))})" if keys else slot


def field_name(slot: str) -> str:
    """The name of a field without its kind."""
    return slot.partition(".")[2]
