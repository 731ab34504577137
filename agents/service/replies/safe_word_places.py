"""Where a game keeps its pauses and boundaries: the places in which its safe words store something."""

from lorelaw.contracts import ir
from lorelaw.contracts.effects import Write, writes_in
from lorelaw.contracts.ir_walk import binders_of
from lorelaw.runtime.program import Program


def safe_word_places(program: Program, rules: ir.Rules) -> list[str]:
    """The kinds that a safe word creates, and the slots that it sets. Clearing a slot or counting in it is neither."""
    writes = (write for event in rules.events if event.unblockable for write in writes_in(event.body))
    return list(dict.fromkeys(write.place for write in writes if _stores(program, write)))


def places_told(program: Program, notice: ir.Notice) -> frozenset[str]:
    """Those of the `safe_word_places` on which a notice depends."""
    places = program.once(safe_word_places, program.rules)
    if not places or notice.section == "footer":
        return frozenset()
    return program.reads(notice.test, notice.message, *binders_of(notice.params)).intersection(places)


def _stores(program: Program, write: Write) -> bool:
    if write.how != "assign" or write.value is None:
        return write.how == "create"
    default = program.slots[write.place].default
    clears = isinstance(write.value, ir.Lit) and default is not None and write.value.value == default.value
    return not clears and not (isinstance(write.value, ir.Arith) and write.place in program.reads(write.value))
