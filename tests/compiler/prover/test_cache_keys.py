"""What makes a cache stale, and what does not."""

import os
from importlib import metadata

import pytest
from msgspec.structs import replace

from lorelaw.compiler import cache, code_stamp, sources
from lorelaw.compiler.build import compile_game, rebuild
from lorelaw.compiler.prover import proof_cache
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.prover.proofs.obligations import Premises
from lorelaw.compiler.prover.report import Report
from tests.compiler.prover.support import ROOT, game

TILL = """## The money.
state cash: Int = 0
public state sales: Int = 0
## A sale.
event pay(n: Int in 1..5) by gm { cash += n  sales += 1 }
invariant solvent: cash >= 0
"""
fresh_stamp = code_stamp.code_stamp.__wrapped__


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "home"))


@pytest.fixture
def put(tmp_path, monkeypatch):
    """Writes a file into a small package that stands in for lorelaw."""

    def put(name, text):
        path = tmp_path / "package" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    for name in ("dsl", "rules", "added"):
        put(f"{name}/__init__.py", "")
    monkeypatch.setattr(sources, "PACKAGE", tmp_path / "package")
    return put


def test_the_stamp_covers_every_module_that_is_packaged_and_the_grammar():
    packages = [path for path in (ROOT / "src" / "lorelaw").iterdir() if path.is_dir()]
    modules = {path.resolve() for package in packages for path in package.rglob("*.py")}
    covered = {(sources.PACKAGE / name).resolve() for name, _ in code_stamp._code_files(sources.PACKAGE)}
    assert len(modules) > 100
    assert {*modules, (ROOT / "dsl" / "grammar.lark").resolve()} <= covered


@pytest.mark.parametrize("name", ["top.py", "added/deep/deeper/a.py", "dsl/grammar.lark", "dsl/a.json", "rules/a.py"])
def test_the_stamp_changes_with_code_anywhere_even_at_the_same_size_and_date(put, name):
    stamps = [fresh_stamp()]
    for text in "12":
        os.utime(path := put(name, text), (0, 0))
        stamps.append(fresh_stamp())
    path.rename(path.with_stem("moved"))
    assert len({*stamps, fresh_stamp()}) == 4


def test_the_stamp_ignores_dates_games_and_leftovers(put):
    module, before = put("dsl/a.py", "1"), fresh_stamp()
    os.utime(module, (0, 0))
    for name in ("rules/shop/game.law", "dsl/__pycache__/a.pyc", "dsl/.a.py.swp", "venv/lib/a.py"):
        put(name, "1")
    assert fresh_stamp() == before


def test_the_stamp_changes_with_the_version_of_z3(monkeypatch):
    (folder,) = code_stamp._z3_version()
    assert metadata.version("z3-solver") in folder
    before = fresh_stamp()
    monkeypatch.setattr(code_stamp, "_z3_version", lambda: ["z3_solver-99.dist-info"])
    assert fresh_stamp() != before


def test_another_stamp_empties_every_cache(tmp_path, monkeypatch):
    (path := tmp_path / "game.law").write_text(text := f'game g version "1"\n{TILL}')
    bundle = compile_game(path)
    check(bundle)

    def kept():
        compiled = cache.Cache(found := sources.locate(path), text, found.data()).get()
        return [
            bool(each) for each in (compiled, proof_cache.recall_report(bundle), proof_cache.ProofCache("g").stories)
        ]

    assert kept() == [True] * 3
    for module in (cache, proof_cache):
        monkeypatch.setattr(module, "code_stamp", lambda: b"other")
    assert kept() == [False] * 3


def test_comments_cost_no_proof_and_the_report_has_the_new_lines(monkeypatch):
    first = check(game(TILL))
    monkeypatch.setattr(Premises, "_attempt", lambda *_: pytest.fail("The solver was asked again."))
    second = check(game("# New.\n" + TILL.replace("## ", "## Reworded. ").replace("  ", "     ")))
    lines = [next(each.at.line for each in report.findings if each.id == "solvent") for report in (first, second)]
    assert (second.passed, lines[1]) == (True, lines[0] + 1)


def test_a_cached_report_is_for_one_format_and_one_set_of_migrations():
    bundle = game(TILL)
    proof_cache.store_report(bundle, report := Report("g", ()))
    assert proof_cache.recall_report(replace(bundle, prompts={"a.md": "Text."})) == report
    assert proof_cache.recall_report(rebuild(replace(bundle, format_version=1))) is None
    assert proof_cache.recall_report(game(TILL + 'migrate "0" -> "1" { }')) is None
