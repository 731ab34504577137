"""A small game to add declarations to, and what the compiler says of the result."""

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.dsl.diagnostics import RulesError
from tests.compiler.frontend.invariants import verify

PRELUDE = """game sample version "1.0.0"
viewer Person plays if self.is_player
enum Mood { calm, angry }
machine Door { shut -> open  open -> shut }
public kind Person {
  public name: Text
  public is_player: Bool = false
  coins: Int = 0
  friend: Person? = none
  mood: Mood = Mood.calm
}
state clock: Int = 0
state trust(a: Person, b: Person): Int = 0
"""


def rules(text):
    lowered = compile_text(PRELUDE + text).rules
    verify(lowered)
    return lowered


def refusal(text, prelude=PRELUDE):
    with pytest.raises(RulesError) as caught:
        compile_text(prelude + text)
    return caught.value


def mistakes(text, prelude=PRELUDE):
    """The code and the underlined text of each mistake."""
    error = refusal(text, prelude)
    return [(each.code.value, error.underlined(each)) for each in error.diagnostics]


def event(body, params="p: Person, q: Person"):
    return f"event e({params}) by gm {{ {body} }}\n"
