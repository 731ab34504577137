"""The formatter's layout, and the `fmt` command."""

import codecs
import io
import json
import sys
from pathlib import Path

import pytest

from lorelaw.cli.main import run
from lorelaw.dsl.diagnostics import width
from lorelaw.dsl.formatter import formatter
from lorelaw.dsl.formatter.formatter import format_text

ROOT = Path(__file__).parents[2]
UNTIDY, TIDY = "state   钱:Int=0\n", "state 钱: Int = 0\n"
LONG = "a_rather_long_name(first_person, second_person)"


def test_what_is_shipped_is_formatted():
    assert run(["fmt", "--check", *(str(ROOT / folder) for folder in ("rules", "examples", "tests/dsl"))]) == 0


@pytest.mark.parametrize(
    ("text", "formatted"),
    [
        ("", ""),
        ("\n\n# only a comment  \n\n", "# only a comment\n"),
        ("state a:Int in-1 .. 2 ?=- 1 state b ( k : K ):Bool", "state a: Int in -1..2? = -1\nstate b(k: K): Bool\n"),
        (
            "kind K{\n\n\n\ta:Int\n\n\n\tb:Int\n\n}\n\n\n\nkind L{\n}",
            "kind K {\n  a: Int\n\n  b: Int\n}\n\nkind L {}\n",
        ),
        ("action a{x=1 y=2}", "action a {\n  x = 1\n  y = 2\n}\n"),
        ("action a{if x{y=1}\nelse{\ny=2}}", "action a {\n  if x {\n    y = 1\n  } else {\n    y = 2\n  }\n}\n"),
        ("action a{ # why\n# later\n}", "action a {  # why\n  # later\n}\n"),
        ("def f:Bool=a and # first\nb", "def f: Bool =\n  a\n  and  # first\n    b\n"),
        ("invariant i:a\nor b and c", "invariant i:\n  a\n  or b and c\n"),
        ("invariant i:a and\nb", "invariant i:\n  a\n  and b\n"),
        (
            "action a{let x=secret roll(2*n)d w.sides keep lowest 1+2d6*3}",
            "action a { let x = secret roll (2 * n) d w.sides keep lowest 1 + 2d6 * 3 }\n",
        ),
        (
            "action a{let x=openly pick (c in C where c.up:c.n)}",
            "action a { let x = openly pick(c in C where c.up: c.n) }\n",
        ),
        ("action a{let x=pick 2 of(c in C)}", "action a { let x = pick 2 of (c in C) }\n"),
        ("action a{shuffle (c in C)into c . n}", "action a { shuffle(c in C) into c.n }\n"),
        (
            "action a:Int{for x in 1 .. n in\norder by-x{return (x)}}",
            "action a: Int { for x in 1..n in order by -x { return (x) } }\n",
        ),
        ("def f:Int=match x{1 .. 2,-3->a,else->b}", "def f: Int = match x { 1..2, -3 -> a, else -> b }\n"),
        (
            "def f:Int=match x{a->1, # one\nelse->2}",
            "def f: Int =\n  match x {\n    a -> 1,  # one\n    else -> 2\n  }\n",
        ),
        (
            "def f:K=first ( x in{y in K where y.up}order by x.n)otherwise (z)",
            "def f: K = first(x in {y in K where y.up} order by x.n) otherwise (z)\n",
        ),
        ("enum E{a (n:1,m:2),b(n:2,m:3)}", "enum E { a(n: 1, m: 2), b(n: 2, m: 3) }\n"),
        ("with std.a{const A=1}else{const A=2}", "with std.a { const A = 1 } else { const A = 2 }\n"),
        (
            f'action a {{ require {LONG} and {LONG} else NO "Not yet." }}',
            f'action a {{\n  require {LONG} and {LONG}\n    else NO "Not yet."\n}}\n',
        ),
        (
            f"invariant i: all(p in P where {LONG}: {LONG} or {LONG})",
            f"invariant i:\n  all(p in P where {LONG}:\n    {LONG} or {LONG})\n",
        ),
    ],
)
def test_layout(text, formatted):
    assert format_text(text, "game.law") == formatted


def test_wide_characters_count_double():
    lines = format_text(f"enum 颜色 {{ {', '.join(f'很长的颜色名字{n}' for n in range(20))} }}", "game.law").split("\n")
    assert 100 < max(map(width, lines)) <= 120


def test_a_layout_that_changed_the_rules_would_be_caught(monkeypatch):
    monkeypatch.setattr(formatter, "render", lambda doc: ["state a: Int = 2"])
    with pytest.raises(AssertionError, match="changed the rules"):
        format_text("state a: Int = 1", "game.law")


def test_check_reports_and_fmt_mends(tmp_path, capsys):
    (tmp_path / ".hidden").mkdir()
    for name, text in {"a.law": UNTIDY, "b.law": TIDY, ".hidden/c.law": UNTIDY, "notes.txt": UNTIDY}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert run(["fmt", "--check", "--json", str(tmp_path)]) == 1
    reply = json.loads(capsys.readouterr().out)
    assert (reply["data"], reply["error"]["code"]) == (
        {"files": 2, "changed": [str(tmp_path / "a.law")]},
        "UNFORMATTED",
    )
    assert (tmp_path / "a.law").read_text(encoding="utf-8") == UNTIDY
    assert (run(["fmt", str(tmp_path)]), run(["fmt", "--check", str(tmp_path)])) == (0, 0)
    assert (tmp_path / "a.law").read_text(encoding="utf-8") == TIDY


def test_line_ends_and_a_byte_order_mark_are_kept(tmp_path):
    path = tmp_path / "a.law"
    path.write_bytes(codecs.BOM_UTF8 + UNTIDY.replace("\n", "\r\n").encode())
    assert run(["fmt", str(path)]) == 0
    assert path.read_bytes() == codecs.BOM_UTF8 + TIDY.replace("\n", "\r\n").encode()


def test_a_syntax_error_changes_no_file(tmp_path, capsys):
    (tmp_path / "a.law").write_text(UNTIDY, encoding="utf-8")
    (tmp_path / "b.law").write_text("state x = 1", encoding="utf-8")
    assert run(["fmt", str(tmp_path)]) == 2
    assert "b.law:1:7" in capsys.readouterr().err
    assert (tmp_path / "a.law").read_text(encoding="utf-8") == UNTIDY


@pytest.mark.parametrize("name", ["missing.law", "missing", "a\0.law"])
def test_a_path_that_is_no_rule_file(tmp_path, name):
    assert run(["fmt", str(tmp_path / name)]) == 2


def test_stdin_goes_to_stdout(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(UNTIDY.encode())))
    assert (run(["fmt", "-"]), capsys.readouterr().out) == (0, TIDY)
