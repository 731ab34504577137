"""Read sets and write sets."""

from typing import get_args

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.contracts import ir
from lorelaw.contracts.effects import direct_uses, write_set
from lorelaw.runtime.program import Program

PROGRAM = Program(
    compile_text("""game g version "1"
    viewer P plays if self.human
    kind P visible if lit { human: Bool = false  coins: Int = 0 visible if self.human  friend: P? = none }
    state lit: Bool = true
    state n: Int = 0
    state m: Int = 0
    def rich(): Bool = some(p in P: p.coins > n)
    invariant called: rich()
    invariant asked: all(p in P: sees(p, p.coins))
    event nested(a: P) by player { if lit { m = 1 } else { for p in P { if p == a { p.coins = 0 } } } }
    event born(a: new P) by gm { create a { coins: n } }
    """).rules
)


@pytest.mark.parametrize(("claim", "places"), [("called", {"P", "P.coins", "n"}), ("asked", {"P", "lit", "P.human"})])
def test_reads_follow_defs_and_visibility(claim, places):
    assert PROGRAM.reads(next(each.test for each in PROGRAM.rules.claims if each.id == claim)) == places


def test_a_players_event_reads_what_admits_it_and_not_what_it_only_writes():
    assert PROGRAM.reads(PROGRAM.events["nested"]) == {"P", "lit", "P.human"}


def test_writes_are_found_at_any_depth():
    assert write_set(PROGRAM.events["nested"].body) == {"m", "P.coins"}
    assert write_set(PROGRAM.events["born"].body) == {"P"}
    assert write_set(PROGRAM.events["born"].body, new_fields=True) == {"P", "P.coins"}


def test_a_reference_looks_different_when_its_target_goes_out_of_sight():
    assert PROGRAM.effects.appearance_reads("P.friend") == {"P.friend", "P", "lit"}


def test_a_statement_that_is_not_classified_is_an_error():
    class Swap(ir.Node, frozen=True):
        """A statement that the analysis does not know."""

    with pytest.raises(AssertionError):
        write_set([Swap()])


@pytest.mark.parametrize("form", [form for form in get_args(ir.Expr) if form not in (ir.Sees, ir.SeesEntity)])
def test_only_reads_and_calls_use_a_declaration_by_themselves(form):
    node = form(*["name"] * len(form.__struct_fields__))
    assert bool(direct_uses(node, {})) == (form in (ir.Read, ir.Call))
