"""A keyword is reserved only where it could be confused."""

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.contracts.ir_walk import descend
from lorelaw.dsl.parser import lalr_tables
from lorelaw.dsl.parser.lalr_driver import RESERVED

WORDS = sorted(
    lalr_tables.shipped().keywords | {"player", "gm", "old", "min", "sees", "change", "first", "max", "abs", "d6"}
)
SOFT = [word for word in WORDS if word not in RESERVED]

AFTER_A_DOT = """
kind K { W: Int = 0 }
kind L { head: Int W: Int in 0..3 visible if true last: Int }
kind M { head: Int = 0 W: Bool }
kind N { head: Int public W: Int? }
enum E { head, W, last }
event e(k: K, l: new L) by gm {
  k.W = k.W
  k.W += 1
  create l { head: k.W W: 1, last: 2 }
  if k.W > 0 and E.W == E.W { reveal k.W to everyone }
  uncover K.W
}
invariant i: all(k in K where k.W > 0: k.W < 9)
"""
AS_A_GLOBAL = """
state W: Int = 0
state other: Int = 0 visible if W > 0
event e() by gm {
  W = W + 1
  other = W
  W += 1
  let copy = W
  other = 1 - W
  if W > 0 { W = 0 }
  W = max(W, 1)
  require W > 0 else NO "{W}"
  reveal W to everyone
}
def f(): Int = W
invariant i: 0 <= W
possible p: W == 1
"""
AS_A_VARIABLE = """
kind K { n: Int = 0 }
event e(W: K, k: K) by gm {
  W.n = k.n
  let copy = W
  W.n += 1
  for W in K where W != k { W.n = 0 }
  k.n = count(W in K: W == k)
}
"""
AS_A_NAME = """
machine M { head -> W W -> last }
action W(n: Int) { }
event W() by gm { W(1) W(2) }
step W on W: true
scenario W { turn { W() W() } }
"""
AS_A_TABLE = """
kind K { }
state W(k: K): Int = 0
event e(k: K) by gm {
  W(k) = 1
  W(k) += W(k)
  require W(k) > 0 else NO "No."
}
"""
AS_A_DEF = """
kind K { n: Int = 0 }
def W(yes: Bool): Int = if yes then 1 else 0
event e(k: K, ks: set of K) by gm {
  let a = W(k in ks)
  let b = W (k in ks)
  k.n = W(k in ks) + W(k.n + k.n + k.n + k.n + k.n + k.n + k.n + k.n + k.n + k.n > 0)
}
"""
AS_AN_ACTION_AFTER_A_VALUE = """
state n: Int = 0
action W(x: Int) { n += x }
event e() by gm {
  n = n  W(1)
  n = n
  W (2)
  let die = roll 1..6
  W(n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n)
  if true { W(3) }
  W (4)
}
"""
AS_A_CONDITION = """
state n: Int = 0
action a(x: Int) { n += x }
event e(W: Bool) by gm {
  if W { a(n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n) }
  let copy = W
  a(n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n)
  let again = W
  a(1)
}
"""
AS_A_TYPE = """
kind W { }
enum E { a(W: 1) }
event e(k: W) by gm { for x in W in order { let y = E.a.W } }
"""
IN_THE_NEW_FORMS = """
kind K { n: Int = 0 }
action a(W: Int): Int { return W }
event e(k: K) by gm {
  var W = 2
  W += 1
  let x = roll W d W keep highest W + W
  let pool = dice W d W
  let some_of = pick W of (q in K where q.n == W: W)
  repeat W { k.n = match W { 1 -> W, else -> max(q in 1..W: q) otherwise W } }
  for q in K in order by W where W > 0 { W = a(W) }
}
"""
NEW = ["abs", "d", "d6", "dice", "first", "highest", "into", "keep", "lowest", "match", "otherwise", "pick"]
NEW += ["repeat", "return", "shuffle", "var"]


def compiles(template, word):
    return compile_text('game g version "1"' + template.replace("W", word)).rules.events


@pytest.mark.parametrize("word", WORDS)
def test_any_word_can_be_a_field_or_a_member(word):
    assert compiles(AFTER_A_DOT, word)


@pytest.mark.parametrize("word", SOFT)
def test_a_soft_keyword_can_name_anything(word):
    assert compiles(AS_A_NAME, word)
    assert word == "viewer" or compiles(AS_A_GLOBAL, word)
    assert word in ("event", "as") or compiles(AS_A_VARIABLE, word)
    assert word in ("viewer", "old", "min", "max", "sees", "openly") or compiles(AS_A_TABLE, word)


@pytest.mark.parametrize("word", NEW)
@pytest.mark.parametrize(
    "template", [AS_A_DEF, AS_AN_ACTION_AFTER_A_VALUE, AS_A_CONDITION, AS_A_TYPE, IN_THE_NEW_FORMS]
)
def test_a_new_word_means_what_any_other_name_would(template, word):
    def shape(name):
        return [type(node) for node in descend(compiles(template, name))]

    assert shape(word) == shape("ordinary")


def test_the_shipped_tables_are_those_of_the_grammar():
    assert lalr_tables.generate() == lalr_tables.shipped(), "Run `python -m lorelaw.dsl.parser.lalr_tables`."
