"""Secrets that are born in a step: rolls and arguments that it stores out of sight, or that are marked."""

import pytest

from lorelaw import LorelawError
from lorelaw.compiler.prover.api import check
from tests.compiler.prover.support import game, judge

TABLE = """
viewer P
public kind P {
  card: Int = 0 visible if viewer == self
  pick: P? = none visible if viewer == self
  public dealer: Bool = false
  public face: Int = 0
}
kind Note { number: Int }
public state shown: Int = 0
public state flag: Bool = false
state hidden: Int = 0
state ally(a: P, b: P): Bool = false visible if viewer == a
def twice(n: Int): Int = 2 * n
def faces(): Int = sum(p in P: p.face)
def wounded(p: P, by: Int): Int = max(0, p.card - by)
action put(n: Int) { hidden = n }
"""
DIE = "let d = roll 1..6"


def verdict(rule):
    return judge(TABLE + rule, "secrecy:e").verdict


@pytest.mark.parametrize(
    "body",
    [
        "hidden = d  shown = d",
        "shown = d  hidden = d",
        "let n = twice(d)  put(n + 1)  flag = d > 3",
        "shown = d  hidden = shown",
        "a.face = d  hidden = faces()",
        "a.face = d  hidden = b.face",
        "a.card = b.card + d  shown = d",
        "a.card = d  a.card += 1  shown = d",
        "a.card = d  b.card = 0  shown = d",
        "hidden = if d > 3 then 1 else 0  shown = d",
        "if d == 6 { hidden = d }  shown = d",
        "let n = new Note { number: d }  shown = d",
        "for n in {d, 7} { if n == 6 { reveal 1 to a } }  for p in P { p.card = d }  shown = d",
        "hidden = d  flag = openly(d > 3)  shown = d",
        "a.card = d  reveal d to b  shown = d",
        "hidden = d  a.card = d",
        "a.card = if some(q in P where q != a: q.card == d) then 0 else d  shown = d",
        "a.card = if flag then a.card else d  if not flag { shown = d }",
        "shown += d  a.card = shown",
        "hidden = 0  hidden += d  a.card = hidden  shown = d",
        "for p in P { let c = roll 1..6  p.card = c  p.face = c }",
        "for p in P { let c = roll 1..6  p.face = c }  hidden = a.face",
    ],
)
def test_a_roll_that_is_stored_out_of_sight_must_not_show(body):
    assert verdict(f"event e(a: P, b: P) by gm {{ {DIE}  {body} }}") == "broken"


@pytest.mark.parametrize(
    "body",
    [
        "a.card = d",
        "shown = d",
        "hidden -= d  shown = d",
        "a.card = wounded(a, d)  shown = d",
        "let was = a.card  a.card = was - d  shown = d",
        "a.card -= d  hidden = a.card  shown = d",
        "hidden = d  hidden = 0  shown = d",
        "if flag { hidden = d } else { shown = d }",
        "hidden = if flag then d else 0  if not flag { shown = d }",
        "hidden = d  shown = openly(d)",
        "hidden = d  reveal d to everyone  shown = d",
        "hidden = d  reveal d to a  a.card = d",
        "for p in P { let c = roll 1..6  p.card = c }",
        "for p in P { let c = roll 1..6  if p.dealer { p.face = c } else { p.card = c } }",
    ],
)
def test_a_roll_may_show_where_it_is_no_secret_or_is_declared(body):
    assert verdict(f"event e(a: P, b: P) by gm {{ {DIE}  {body} }}") == "proved"


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("event e(n: Int) by player { actor.card = n }", "proved"),
        ("event e(n: Int) by player { actor.card = n  shown = n }", "broken"),
        ("event e(n: Int) by player { hidden = n  actor.card = n }", "proved"),
        ("event e(whom: P) by player { actor.pick = whom  whom.face += 1 }", "broken"),
        ("event e(whom: P?) by player { actor.pick = whom  flag = whom == none }", "broken"),
        ("event e(s: set of P) by player { hidden = count(p in s)  for p in s { p.face = 1 } }", "broken"),
        ("event e(secret whom: P) by player { ally(actor, whom) = true }", "proved"),
        ("event e(secret whom: P) by player { ally(actor, whom) = true  whom.face += 1 }", "broken"),
        ('event e(secret n: Int) by player { require n > 0 else LOW "{n} is too low." }', "proved"),
        ("event e(n: Int) by gm { hidden = n  shown = n }", "proved"),
        ("event e(secret n: Int) by gm { shown = n }", "broken"),
        ("event e(secret n: Int, p: P) by gm { p.card = n }", "broken"),
        ("event e(secret n: Int, p: P) by gm { reveal n to p  p.card = n }", "proved"),
        ("event e() by gm { let d = secret roll 1..6  hidden -= d  shown = d }", "broken"),
        ("event e() by player { let d = roll 1..6  hidden = d  actor.card = d }", "broken"),
        ("when e(p: P) if p.dealer { let d = roll 1..6  p.card = d  p.face = d  p.dealer = false }", "broken"),
    ],
)
def test_arguments_and_marks(rule, expected):
    assert verdict(rule) == expected


def test_a_letter_may_show_to_its_reader_but_not_to_others():
    rule = """kind Letter visible if viewer == self.to {{ public to: P  public text: Text }}
        event e(to: P, text: Text) by player {{ let letter = new Letter {{ to: to, text: text }}  {} }}"""
    assert [verdict(rule.format(more)) for more in ("", "to.face += 1")] == ["proved", "broken"]


def test_a_mark_on_one_hook_holds_for_all():
    rules = f"{TABLE} on turn_start(secret n: Int = 0) {{ hidden = n }}  on turn_end(n: Int) {{ shown = n }}"
    assert [judge(rules, f"secrecy:turn_{end}").verdict for end in ("start", "end")] == ["proved", "broken"]


def test_a_secret_roll_does_not_excuse_what_it_masks():
    rule = "event e() by gm {{ let d = {} 0..9  flag = openly(hidden + d == 4) and d == 0  shown = {} }}"
    assert verdict(rule.format("roll", "if flag then hidden else 0")) == "proved"
    assert verdict(rule.format("secret roll", "0")) == "broken"


def test_a_leak_says_which_input_differs_and_why_it_is_secret():
    finding = judge(f"{TABLE} event e() by gm {{ let d = roll 1..2  hidden = d  shown = d }}", "secrecy:e")
    assert "learn about the roll `d`" in finding.message
    assert "stored in `hidden`" in finding.message
    assert sorted(finding.evidence.rolls) == [(1,), (2,)]
    assert finding.evidence.worlds[0] == finding.evidence.worlds[1]


@pytest.mark.parametrize("declaration", ["def f(secret n: Int): Int = n", "action a(secret n: Int) {}"])
def test_only_events_and_hooks_mark_parameters(declaration):
    with pytest.raises(LorelawError, match="of an event or a hook can be `secret`"):
        game(declaration)


def test_secret_is_still_a_name():
    assert verdict("event e(secret: Int) by gm { let roll = secret  shown = roll }") == "proved"


@pytest.mark.parametrize(
    ("rule", "warns"),
    [
        ("event e() by gm { let d = roll 1..6  if d > 3 { hidden = 1 }  shown = d }", True),
        ("event e(aye: Bool) by player { if aye { actor.card = 1  shown += 1 } }", True),
        ("event e() by gm { let d = roll 1..6  if d > 3 { hidden = 1 } }", False),
        ("event e() by gm { let d = roll 1..6  if openly(d > 3) { hidden = 1 }  shown = d }", False),
        ("event e() by gm { let d = roll 1..6  if d > 3 { hidden -= 1 }  shown = d }", False),
        ("event e(aye: Bool) by gm { if aye { hidden = 1  shown += 1 } }", False),
    ],
)
def test_an_input_that_only_decides_a_hidden_value_is_warned_of(rule, warns):
    report = check(game(TABLE + rule), cache=False)
    assert report.passed
    assert [warning.code for warning in report.warnings] == ["unmarked_secret"] * warns


@pytest.mark.parametrize(
    ("fill", "expected"),
    [
        ("P.face = self.card", "broken"),
        ("flag = some(p in P: p.card > 3)", "broken"),
        ("P.card = hidden", "broken"),
        ("P.face = openly(self.card)", "proved"),
        ("P.card = self.card + self.face", "proved"),
        ("hidden = sum(p in P: p.card)", "proved"),
    ],
)
def test_a_migration_must_keep_secrets(fill, expected):
    claim = f"secrecy:fill:{fill.split()[0]}"
    assert judge(f'{TABLE} migrate "0" -> "1" {{ fill {fill} }}', claim).verdict == expected


def test_a_fill_cannot_lean_on_an_invariant_about_what_is_filled():
    rules = f"""{TABLE} invariant face_up: shown == hidden
        migrate "0" -> "1" {{ fill shown = hidden }}"""
    assert judge(rules, "secrecy:fill:shown").verdict == "broken"


def test_a_fill_cannot_copy_what_is_in_sight_only_during_the_migration():
    rules = f"""{TABLE} state top: Int = 0 visible if flag
        migrate "0" -> "1" {{ fill shown = if flag then top else 0  fill flag = false }}"""
    assert judge(rules, "secrecy:fill:shown").verdict != "proved"
    assert judge(rules, "secrecy:fill:flag").verdict == "proved"
