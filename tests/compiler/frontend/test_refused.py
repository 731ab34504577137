"""Rules that must not compile: each has exactly one mistake, with this code, under this text."""

import pytest

from tests.compiler.frontend.support import event, mistakes

NO = 'else NO "No."'
DIE = "let die = roll 1..6 "
NEW = "p: new Person"
BORN = 'create p { name: "" } '

DECLARATIONS = [
    ('game other version "2"', "game_header", 'game other version "2"'),
    ("kind Person {}", "duplicate", "Person"),
    ("enum Person { a }", "duplicate", "Person"),
    ("state Person: Int = 0", "duplicate", "Person"),
    ("def clock(): Int = 1", "duplicate", "clock"),
    ("enum E { a, a }", "duplicate", "a"),
    ("enum E { }", "missing_value", "E"),
    ("extend enum Mood { calm }", "duplicate", "calm"),
    ("extend enum Door { ajar }", "bad_modifier", "Door"),
    ("extend kind Person { coins: Int = 1 }", "duplicate", "coins"),
    ("extend kind Nobody { x: Int = 1 }", "unknown_name", "Nobody"),
    ("extend event nothing { }", "unknown_name", "nothing"),
    ("when w if true { }  extend event w { }", "unknown_name", "w"),
    (event("") + "extend event e(p: Int = 1) { }", "duplicate", "p"),
    (event("") + event(""), "duplicate", "e"),
    (event("") + "when e if true { }", "duplicate", "e"),
    ("invariant a: true  possible a: true", "duplicate", "a"),
    ("viewer Person", "duplicate", "Person"),
    ("kind Int {}", "reserved_name", "Int"),
    ("state actor: Int = 0", "reserved_name", "actor"),
    ("def max(a: Int): Int = a", "reserved_name", "max"),
    ("event turn_end() by gm { }", "reserved_name", "turn_end"),
    ("invariant start: true", "reserved_name", "start"),
    ("possible settles: true", "reserved_name", "settles"),
    (event("", "event: Int"), "reserved_name", "event"),
    (event("", "as: Person"), "reserved_name", "as"),
    ("action a { actor.coins = 1 }  " + event("a()", "actor: Person"), "out_of_place", "a()"),
    ("event e(actor: Person) by player { }", "reserved_name", "actor"),
    ("event e by player { let actor = 1 }", "reserved_name", "actor"),
    ("state s(viewer: Person): Int = 0 visible if true", "reserved_name", "viewer"),
    ("on turn_start(events: Int = 0) { }", "reserved_name", "events"),
    ("event e by narrator { }", "unknown_name", "narrator"),
    ("unblockable event e by player { }", "bad_modifier", "unblockable event e"),
    ("confirmed event e by gm { }", "bad_modifier", "confirmed event e"),
    ("guarded state s: Int = 0", "bad_modifier", "s"),
    ('public guarded state s: Text = ""', "bad_modifier", "s"),
    ("public state s: Int = 0 visible if clock > 0", "bad_modifier", "clock > 0"),
    ("on midnight { }", "unknown_name", "midnight"),
    ("on change(p: Person) { }", "arguments", "p: Person"),
    ("use std.nothing_like_it", "bad_use", "std.nothing_like_it"),
    ("with std.nothing_like_it { }", "bad_use", "std.nothing_like_it"),
    ('use "/etc/other.law"', "bad_use", '"/etc/other.law"'),
    ('use "./notes.txt"', "bad_use", '"./notes.txt"'),
    ("step s on nothing: true", "unknown_name", "nothing"),
    ("step s on turn_end: true", "unknown_name", "turn_end"),
    ("event mend by admin { }  step s on mend: true", "out_of_place", "mend"),
    ("on turn_start(n: Int = 1) { }  on turn_end(n: Bool = true) { }", "hook_parameter", "Bool"),
    ("on turn_start(n: Int = 1) { }  on turn_end(n: Int = 2) { }", "hook_parameter", "n: Int = 2"),
    ("on turn_start(n: Int in 1..2) { }  on turn_end(n: Int in 3..4) { }", "hook_parameter", "Int in 3..4"),
    ("on turn_start(n: Int in 1..2) { }  on turn_end(n: Int = 3) { }", "out_of_range", "3"),
]

TYPES = [
    ("state s: Thing = 0", "unknown_name", "Thing"),
    ("state s: Int in 0..9 = 10", "out_of_range", "10"),
    ("state s: Int in 0..9? = -1", "out_of_range", "-1"),
    ("state s: Int in 9..0 = 3", "out_of_range", "9..0"),
    ("state s: Int in 0..clock = 0", "not_constant", "clock"),
    ('state s: Text in 0..9 = ""', "bad_type", "Text in 0..9"),
    ("state s: Int = clock", "not_constant", "clock"),
    ("state s: Int = count(p in Person)", "not_constant", "count(p in Person)"),
    ("state s: Int = true", "type_mismatch", "true"),
    ("state s: Person = none", "type_mismatch", "none"),
    ("state s: set of Person = {}", "bad_type", "set of Person"),
    ("state s: new Person", "bad_type", "new Person"),
    ("state s(n: Int): Bool = false", "bad_type", "Int"),
    ("state s(t: Text): Bool = false", "bad_type", "Text"),
    ("state s(p: Person?): Bool = false", "bad_type", "Person?"),
    ("state s(p: Person): Bool", "missing_value", "s"),
    ("turn state s: Bool", "missing_value", "s"),
    ("state s: Int = 9007199254740993", "bad_number", "9007199254740993"),
    ("const BIG = 9007199254740992 + 1", "bad_number", "9007199254740992 + 1"),
    (event("", "n: Int in 1..6 = 0"), "out_of_range", "0"),
    (event("", "n: set of Int in 1..6 = {7}"), "out_of_range", "{7}"),
    (event("", "n: Int, n: Int"), "duplicate", "n"),
    (event("", "n: new Mood"), "bad_type", "new Mood"),
    (event("", "n: set of Person?"), "bad_type", "set of Person?"),
    ("on turn_start(p: new Person) { }", "bad_type", "new Person"),
    ("when w(n: Int) if true { }", "bad_type", "Int"),
    ("def f(p: new Person): Int = 1", "bad_type", "new Person"),
    ("const N = clock", "not_constant", "clock"),
    ("const N: Int in 1..3 = 2  override N = 4", "out_of_range", "4"),
    ("const N = 2  override N = true", "type_mismatch", "true"),
    ("const N = 2  override N = 3  override N = 4", "duplicate", "N"),
    ("override N = 3", "unknown_name", "N"),
]

EXPRESSIONS = [
    ("invariant i: clock", "type_mismatch", "clock"),
    ("invariant i: clock == true", "type_mismatch", "clock == true"),
    ("invariant i: Mood.calm == Door.open", "type_mismatch", "Mood.calm == Door.open"),
    ("invariant i: Mood.calm == Mood.sad", "unknown_name", "sad"),
    ('invariant i: all(p in Person: p.name < "z")', "type_mismatch", "p.name"),
    ("invariant i: all(p in Person, q in Person: p < q)", "type_mismatch", "p"),
    ("invariant i: all(p in Person, p in Person: true)", "duplicate", "p"),
    ("invariant i: all(p in Person)", "arguments", "all(p in Person)"),
    ("invariant i: sum(p in Person: p.is_player) > 0", "type_mismatch", "p.is_player"),
    ("invariant i: count(p in Person: p.coins) > 0", "type_mismatch", "p.coins"),
    ("invariant i: all(n in Int: n > 0)", "unknown_name", "Int"),
    ("invariant i: all(n in clock: n > 0)", "type_mismatch", "clock"),
    ("invariant i: some(p in Person: true) and p.is_player", "unknown_name", "p"),
    ("invariant i: clock / 0 > 0", "out_of_range", "0"),
    ("invariant i: clock % -2 > 0", "out_of_range", "-2"),
    ("invariant i: clock % (1 - 1) > 0", "out_of_range", "1 - 1"),
    ("invariant i: (if clock > 0 then 1 else true) == 1", "type_mismatch", "true"),
    ("invariant i: min(1) == 1", "arguments", "min(1)"),
    ("invariant i: clock in clock", "type_mismatch", "clock"),
    ("invariant i: none == none", "ambiguous", "none"),
    ("invariant i: trust > 0", "arguments", "trust"),
    ("invariant i: all(p in Person: trust(p) > 0)", "arguments", "trust(p)"),
    ("invariant i: all(p in Person: trust(p, 1) > 0)", "type_mismatch", "1"),
    ("invariant i: clock.hour > 0", "type_mismatch", "clock.hour"),
    ("invariant i: Person.coins > 0", "type_mismatch", "Person"),
    ("invariant i: all(p in Person: sees(p, 3))", "type_mismatch", "3"),
    ("invariant i: sees(clock, clock)", "type_mismatch", "clock"),
    ("enum Sea { calm }  def f(): Bool = calm == calm", "ambiguous", "calm"),
    (event("let same = s == s", "s: set of Person"), "type_mismatch", "s"),
    (event("let t = if true then s else s", "s: set of Person"), "type_mismatch", "s"),
    (event("let t = openly(s)", "s: set of Person"), "type_mismatch", "s"),
    (event("reveal s to everyone", "s: set of Person"), "type_mismatch", "s"),
    (event('require true else NO "{s}"', "s: set of Person"), "type_mismatch", "s"),
    (event('require true else NO "{p.nmae}"'), "unknown_name", "nmae"),
    (event("reveal clock to clock"), "type_mismatch", "clock"),
    (event("uncover Mood"), "unknown_name", "Mood"),
    (event("uncover Person.age"), "unknown_name", "Person.age"),
    (event("let d = roll 6..1"), "out_of_range", "6..1"),
    (event("p = q"), "not_writable", "p"),
    (event("let n = 1  n += 1"), "not_writable", "n"),
    (event("if true { let n = 1 }  clock = n"), "unknown_name", "n"),
    ("def f(): Int = clock  " + event("f() = 1"), "not_writable", "f()"),
    (event('p.name += "x"'), "type_mismatch", "p.name"),
    (event("e(p, q)"), "out_of_place", "e"),
    (event("trust(p, q)"), "out_of_place", "trust(p, q)"),
    ("action a { }  " + event("clock = a()"), "type_mismatch", "a"),
    ("action a(n: Int) { }  " + event("a()"), "arguments", "a()"),
    ("action a { clock = n }  " + event("let n = 1  a()  a()"), "unknown_name", "n"),
]

CONTEXTS = [
    (event("clock = old(clock)"), "out_of_place", "old(clock)"),
    ("invariant i: clock >= old(clock)", "out_of_place", "old(clock)"),
    ("initially i: clock >= old(clock)", "out_of_place", "old(clock)"),
    ("possible i: clock >= old(clock)", "out_of_place", "old(clock)"),
    ("def f(): Int = old(clock)", "out_of_place", "old(clock)"),
    ("when w if old(clock) > 0 { }", "out_of_place", "old(clock)"),
    ("on turn_end { clock = old(clock) }", "out_of_place", "old(clock)"),
    ("state s: Int = 0 visible if old(clock) > 0", "out_of_place", "old(clock)"),
    ("action a { clock = old(clock) }  " + event("a()"), "out_of_place", "a()"),
    (event("actor.coins = 1"), "out_of_place", "actor"),
    ("event e by admin { actor.coins = 1 }", "out_of_place", "actor"),
    (event("") + "extend event e { actor.coins = 1 }", "out_of_place", "actor"),
    ("action a { actor.coins = 1 }  " + event("a()"), "out_of_place", "a()"),
    ("def f(): Int = actor.coins", "out_of_place", "actor"),
    ("on change { actor.coins = 1 }", "out_of_place", "actor"),
    ("invariant i: actor.coins > 0", "out_of_place", "actor"),
    ("turn t: actor == none", "out_of_place", "actor"),
    ("step s: actor.coins > 0", "maybe_none", "actor"),
    (event("viewer.coins = 1"), "out_of_place", "viewer"),
    ('remind r "{viewer.name}"', "out_of_place", "viewer"),
    ("state s: Int = 0 visible if viewer == self", "out_of_place", "self"),
    ("invariant i: self.coins > 0", "out_of_place", "self"),
    (f"when w if true {{ require clock > 0 {NO} }}", "cannot_refuse", "require clock > 0"),
    (f"on change {{ if clock > 0 {{ require false {NO} }} }}", "cannot_refuse", "require false"),
    (f"action a {{ require true {NO} }}  action b {{ a() }}  when w if true {{ b() }}", "cannot_refuse", "b()"),
]

RECURSION = [
    ("def f(): Int = f()", "recursion", "f"),
    ("def f(): Int = g()  def g(): Int = f() + 1", "recursion", "f"),
    ("action a { if true { a() } }", "recursion", "a"),
    ("action a { b() }  action b { for p in Person { a() } }  " + event("a()"), "recursion", "a"),
    ("const A = B  const B = A", "recursion", "A"),
    ("state s: Int = 0 visible if sees(viewer, s)", "recursion", "s"),
    ("kind K visible if sees(viewer, self.x) { public x: Int }", "recursion", "K"),
    ("kind K visible if known(viewer, self) { }  def known(v: Person, k: K): Bool = sees(v, k)", "recursion", "known"),
]

KNOWN = f"require p.friend != none {NO} "
OPTIONALS = [
    (event(body), "maybe_none", "p.friend")
    for body in [
        "p.friend.coins = 1",
        "clock = p.friend.coins",
        "trust(p, p.friend) = 1",
        "if p.friend == none { p.friend.coins = 1 }",
        "if p.friend != none { } else { p.friend.coins = 1 }",
        "if p.friend != none { }  p.friend.coins = 1",
        "if p.friend != none or clock > 0 { p.friend.coins = 1 }",
        "if p.friend != none or p.friend.is_player { }",
        "if p.friend.is_player and p.friend != none { }",
        "if p.friend != q { p.friend.coins = 1 }",
        "if p.friend == q.friend { p.friend.coins = 1 }",
        "if q.friend != none { p.friend.coins = 1 }",
        'require p.friend != none else NO "{p.friend.name}"',
        KNOWN + "p.friend = none  p.friend.coins = 1",
        KNOWN + "q.friend = none  p.friend.coins = 1",
        KNOWN + "if clock > 0 { q.friend = none }  p.friend.coins = 1",
        KNOWN + "for x in Person { x.friend = none }  p.friend.coins = 1",
        "if clock > 0 { " + KNOWN + "}  p.friend.coins = 1",
        "for x in Person { " + KNOWN + "}  p.friend.coins = 1",
        KNOWN + "if true { let p = q  p.friend.coins = 1 }",
        KNOWN + "if some(p in Person: p.friend.is_player) { }",
    ]
] + [
    ("action a(x: Person) { x.friend = none }" + event(KNOWN + "a(q)  p.friend.coins = 1"), "maybe_none", "p.friend"),
    (
        "def pal(x: Person): Person? = x.friend  " + event("if pal(p) != none { q.friend = none  pal(p).coins = 1 }"),
        "maybe_none",
        "pal(p)",
    ),
    (
        "def sole(x: Person): Person? = if count(y in Person) == 1 then x else none  "
        + event('if sole(p) != none { let r = new Person { name: "" }  sole(p).coins = 1 }'),
        "maybe_none",
        "sole(p)",
    ),
    ("step s: all(p in Person where p.friend != none: old(p.friend.coins) > 0)", "maybe_none", "p.friend"),
    ("step s: all(p in Person where old(p.friend != none): p.friend.coins > 0)", "maybe_none", "p.friend"),
    ("state n: Int? = none  " + event("n += 1"), "maybe_none", "n"),
    ("state n: Int? = none  invariant i: n > 0", "maybe_none", "n"),
]

ROLLS = [
    (event(DIE + body), "refusal_after_roll", f"require {test}")
    for before, test, after in [
        ("", "die > 1", ""),
        ("let twice = die * 2", "twice > 2", ""),
        ("clock = die", "clock > 1", ""),
        ("p.coins += die", "q.coins > 1", ""),
        ("if die > 3 { clock = 1 }", "clock > 0", ""),
        ("if die > 3 { } else { clock = 1 }", "clock > 0", ""),
        ("if die > 3 {", "false", "}"),
        ("for x in Person where x.coins > die {", "x.is_player", "}"),
        ("for x in {die} {", "x > 1", "}"),
        ("for x in Person { x.coins = die }", "p.coins > 0", ""),
        ("let who = if die > 3 then p else q  who.coins = 0", "p.coins > 0", ""),
        ("clock = die  if p.is_player { clock = 0 }", "clock > 0", ""),
        ("clock = die  clock += 1", "clock > 0", ""),
        ('if die > 3 { let r = new Person { name: "" } }', "count(x in Person) > 2", ""),
        ('let r = new Person { name: "", coins: die }', "r.coins > 2", ""),
    ]
    for body in [f"{before} require {test} {NO} {after}"]
] + [
    (
        "kind Gem { size: Int }  event dig(g: new Gem) by gm { let d = roll 1..6  create g { size: d } }"
        f"extend event dig {{ require old(g.size) == 6 {NO} }}",
        "refusal_after_roll",
        "require old(g.size) == 6",
    ),
    (event(DIE + 'require false else NO "It was {die}."'), "refusal_after_roll", "require false"),
    (
        "def late: Bool = clock > 3 " + event(DIE + f"clock = die  require late {NO}"),
        "refusal_after_roll",
        "require late",
    ),
    (f"action a(n: Int) {{ require n > 1 {NO} }}" + event(DIE + "a(die + 1)"), "refusal_after_roll", "a(die + 1)"),
    (
        "action a { let d = roll 1..6  clock = d }" + event(f"a()  require clock > 1 {NO}"),
        "refusal_after_roll",
        "require clock > 1",
    ),
    (
        event(DIE + "clock = die") + f"extend event e {{ require clock > 1 {NO} }}",
        "refusal_after_roll",
        "require clock > 1",
    ),
    (f"on turn_end {{ {DIE} require die > 1 {NO} }}", "refusal_after_roll", "require die > 1"),
    (
        "state s: Int = 0 visible if clock > 3 " + event(DIE + f"clock = die  require sees(p, s) {NO}"),
        "refusal_after_roll",
        "require sees(p, s)",
    ),
]

CREATION = [
    (event("", NEW), "creation", "p: new Person"),
    (event(BORN + BORN, NEW), "creation", "p"),
    (event("p.coins = 1 " + BORN, NEW), "creation", "p"),
    (event('require true else NO "{p}" ' + BORN, NEW), "creation", "p"),
    (event('create p { name: "", friend: p }', NEW), "creation", "p"),
    (event(f"if clock > 0 {{ {BORN} }}", NEW), "creation", "if clock > 0"),
    (event(f"for x in Person {{ {BORN} }}", NEW), "creation", "create p"),
    (event('for x in Person { let r = new Person { name: "" } }'), "creation", "let r"),
    (event(BORN), "creation", "p"),
    (event("create p { }", NEW), "missing_value", "create p"),
    (event('create p { name: "", name: "" }', NEW), "duplicate", "name"),
    (event('create p { nmae: "" }', NEW), "unknown_name", "nmae"),
    (event("create p { name: 3 }", NEW), "type_mismatch", "3"),
    (event(BORN, NEW) + "extend kind Person { age: Int }", "missing_value", "create p"),
    (event(BORN, NEW) + f"extend event e {{ {BORN} }}", "creation", "p"),
    ("action a(x: Person) { }" + event("a(p) " + BORN, NEW), "creation", "p"),
    (f"action a({NEW}) {{ {BORN} }}" + event("a(p)"), "creation", "p"),
    (
        f'action a({NEW}, q: new Person) {{ {BORN} create q {{ name: "" }} }}' + event("a(p, p)", NEW),
        "creation",
        "a(p, p)",
    ),
    (f"event e({NEW}) by player {{ {BORN} }}", "creation", "new Person"),
]

LOOPS = [
    (event("for x in Person { clock += x.coins }"), "loop_write", "clock"),
    (event("for x in Person { p.coins = x.coins }"), "loop_write", "p.coins"),
    (event("for x in Person, y in Person { x.coins = y.coins }"), "loop_write", "x.coins"),
    (event("for x in Person { for y in Person { y.coins = 1 } }"), "loop_write", "y.coins"),
    (event("for x in Person where x.friend != none { x.friend.coins = 1 }"), "loop_write", "x.friend.coins"),
    (event("for x in Person { let y = x  y.coins = 1 }"), "loop_write", "y.coins"),
    (event("for x in Person { for x in Person { x.coins = 1 } }"), "loop_write", "x.coins"),
    (event("for x in Person { x.coins = 1  x.coins += 1 }"), "loop_write", "x.coins"),
    (event("for x in Person { trust(x, p) += 1  trust(q, x) -= 1 }"), "loop_write", "trust(q, x)"),
    (
        event("for x in Person { if x == p { trust(x, p) += 1 } else { trust(q, x) += 1 } }"),
        "loop_write",
        "trust(q, x)",
    ),
    ("action tick { clock += 1 }" + event("for x in Person { tick() }"), "loop_write", "tick()"),
    ("action pay(y: Person) { y.coins += 1 }" + event("for x in Person { pay(x)  pay(x) }"), "loop_write", "pay(x)"),
]

STORIES = [
    ("scenario s { world nowhere }", "unknown_name", "nowhere"),
    ("scenario s { }  scenario s { }", "duplicate", "s"),
    ("scenario s { world { Person a { age: 3 } } }", "unknown_name", "age"),
    ('scenario s { world { Person a { name: "" }  Person a { name: "" } } }', "duplicate", "a"),
    ("scenario s { world { clock = true } }", "type_mismatch", "true"),
    ("scenario s { world { trust(a) = 1 } }", "arguments", "trust(a) = 1"),
    ("scenario s { turn { nothing() } }", "unknown_name", "nothing"),
    ("scenario s { turn(minutes: 3) { } }", "unknown_name", "minutes"),
    (event("") + "scenario s { turn { e(p: a) } }", "arguments", "e(p: a)"),
    (event("") + "scenario s { turn { e(p: a, q: 3) } }", "type_mismatch", "3"),
    ("event e by player { }  scenario s { turn { e() } }", "arguments", "e()"),
    ("scenario s { expect ann.coins == 0 }", "unknown_name", "ann"),
    ('migrate "0.1" -> "0.2" { }', "migration_chain", 'migrate "0.1" -> "0.2"'),
    ('migrate "0.1" -> "1.0.0" { }  migrate "0.2" -> "1.0.0" { }', "migration_chain", 'migrate "0.2" -> "1.0.0"'),
    ('migrate "0.1" -> "1.0.0" { }  migrate "1.0.0" -> "0.1" { }', "migration_chain", 'migrate "1.0.0" -> "0.1"'),
    ('migrate "0.1" -> "1.0.0" { rename time -> clocks }', "unknown_name", "clocks"),
    ('migrate "0.1" -> "1.0.0" { fill Person.coins = self.name }', "type_mismatch", "self.name"),
]

CASES = [*DECLARATIONS, *TYPES, *EXPRESSIONS, *CONTEXTS, *RECURSION, *OPTIONALS, *ROLLS, *CREATION, *LOOPS, *STORIES]


@pytest.mark.parametrize(("text", "code", "underlined"), CASES, ids=[" ".join(case[0].split()) for case in CASES])
def test_one_mistake(text, code, underlined):
    assert mistakes(text) == [(code, underlined)]


@pytest.mark.parametrize(
    ("text", "underlined"),
    [
        ("event e by player { }", "player"),
        ("state s: Int = 0 visible if viewer == viewer", "viewer"),
        ("step s: actor == none", "actor"),
        ("event e(k: K) by gm { reveal 1 to k }", "k"),
        ("invariant i: all(k in K: sees(k, k))", "sees(k, k)"),
    ],
)
def test_without_a_viewer_nobody_has_a_point_of_view(text, underlined):
    assert mistakes(text, 'game g version "1"  kind K { }  ') == [("no_viewer", underlined)]


@pytest.mark.parametrize(("text", "underlined"), [("", ""), ("# nothing yet\n", ""), ("kind K { }", "kind K { }")])
def test_the_entry_file_names_its_game(text, underlined):
    assert mistakes(text, "") == [("game_header", underlined)]


def test_the_spectator_cannot_lean_on_a_test_that_mentions_the_viewer():
    text = "kind K visible if (self.x == none or viewer.is_player) == true or self.x.is_player { x: Person? }"
    assert mistakes(text) == [("maybe_none", "self.x")]
    text = "kind K visible if not (self.x != none and viewer.is_player) or self.x.is_player { x: Person? }"
    assert mistakes(text) == [("maybe_none", "self.x")]


def test_every_mistake_is_reported_in_one_pass_and_in_order():
    text = """
    state a: Itn = 0
    event first(p: Person) by gm {
      let n = p.cions
      clock = n + a
      require p.is_playr and clok > 0 else NO "{p.nam}"
    }
    event second() by gm { clock == 1 }
    invariant later： second_clock > 0
    step s on second: clock
    """
    assert [text for _, text in mistakes(text)] == [
        *("Itn", "cions", "is_playr", "clok", "nam", "==", "：", "second_clock", "clock")
    ]
