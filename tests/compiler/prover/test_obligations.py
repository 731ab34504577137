"""`check --obligations`, with cvc5 as the second solver. `LORELAW_CVC5=1` also gives it the bundled games."""

import os
from collections import Counter

import cvc5
import pytest

from lorelaw.compiler.prover.proofs.obligations import Premises
from lorelaw.compiler.prover.smt.solver import Solver
from lorelaw.compiler.sources import bundled_games
from tests.cli_runner import run_cli, run_json

TILL = """game till version "1"
state cash: Int = 0
public state sales: Int = 0
event pay(n: Int in 1..5) by gm { cash += n  sales += n }
event refund(n: Int in 1..5) by gm { require cash >= n else SHORT "Too little."  cash -= n }
invariant solvent: cash >= 0
"""
OVERDRAWN = TILL.replace("cash >= n", "cash >= 0")
DOORS = """game doors version "1"
kind Door { unlocked: Bool = false  open: Bool = false  passed: Bool = false }
initially shut: all(d in Door: not d.unlocked and not d.open and not d.passed)
event unlock(d: Door) by gm { d.unlocked = true }
event push(d: Door) by gm { require d.unlocked else LOCKED "Locked."  d.open = true }
event enter(d: Door) by gm { require d.open else SHUT "Shut."  d.passed = true }
event haunt(d: Door) by gm { require d.passed and not d.unlocked else NO "No."  d.open = false }
invariant lawful: all(d in Door: d.passed implies d.unlocked)
"""


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "home"))


@pytest.fixture
def export(tmp_path):
    """Checks some rules, and returns the text of each file in the folder by name."""

    def export(text, *flags, status=0):
        (tmp_path / "game.law").write_text(text, encoding="utf-8")
        assert run_cli("check", tmp_path, "--obligations", tmp_path / "out" / "smt", *flags)[0] == status
        return {path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "out" / "smt").iterdir()}

    return export


def ask_cvc5(script, milliseconds=10_000):
    """`sat`, `unsat` or `unknown`. It raises unless the script is standard SMT-LIB."""
    solver = cvc5.Solver(cvc5.TermManager())
    for option, value in {"strict-parsing": "true", "enum-inst": "true", "tlimit-per": str(milliseconds)}.items():
        solver.setOption(option, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    printed = ""
    while not (command := parser.nextCommand()).isNull():
        printed += command.invoke(solver, parser.getSymbolManager())
    assert printed.split()[0] in ("sat", "unsat", "unknown"), printed
    return printed.split()[0]


def confirm(scripts, milliseconds=10_000):
    """How often cvc5 gave each answer. It fails if one is `sat`."""
    answers = {name: ask_cvc5(script, milliseconds) for name, script in scripts.items()}
    assert [name for name, answer in answers.items() if answer == "sat"] == []
    return Counter(answers.values())


def test_each_file_says_what_it_is_for_and_cvc5_confirms_it(export):
    files = export(TILL)
    assert {"solvent--pay.smt2", "solvent--refund.smt2"} <= set(files)
    header = [line for line in files["solvent--pay.smt2"].splitlines() if line.startswith(";")]
    assert header[0].endswith("the game till")
    assert header[1].endswith("the expected answer is unsat.")
    assert header[2:] == ["; Claim: solvent", "; Rule: pay", "; To show: cash >= 0", "; Assumes: solvent"]
    assert confirm(files) == {"unsat": len(files)}


def test_cvc5_catches_a_solver_that_wrongly_answers_unsat(export, monkeypatch):
    monkeypatch.setattr(Solver, "check_apart", lambda *_, **__: "unsat")
    files = export(OVERDRAWN, "-k", "solvent")
    with pytest.raises(AssertionError, match="solvent--refund"):
        confirm(files)


def test_cvc5_refuses_what_only_z3_reads(export):
    with pytest.raises(RuntimeError, match="implies"):
        ask_cvc5(export(TILL)["solvent--pay.smt2"].replace("(check-sat)", "(assert (implies true true))(check-sat)"))


def test_the_files_are_the_same_when_the_cache_has_every_answer(export, monkeypatch):
    first = export(TILL)
    monkeypatch.setattr(Premises, "_attempt", lambda *_: pytest.fail("The solver was asked again."))
    assert export(TILL) == first


def test_helpers_and_impossibilities_have_obligations(export):
    files = export(DOORS, status=1)
    assert {"helper_1--no-step.smt2", "helper_1--push.smt2", "fires-haunt--haunt.smt2"} <= set(files)
    assert "; Assumes: helper_1\n" in files["lawful--enter.smt2"]
    assert confirm(files) == {"unsat": len(files)}


def test_the_lemmas_of_a_turn_claim_have_obligations(export):
    files = export(TILL + "turn rising: sales >= old(sales)\n", "-k", "rising")
    assert "; Assumes: sales >= old(sales)\n" in files["rising--no-step.smt2"]
    assert "; To show: sales >= old(sales)\n" in files["lemma--pay.smt2"]
    assert confirm(files) == {"unsat": len(files)}


def test_a_proof_of_secrecy_has_obligations(export):
    files = export(TILL + "event look() by gm { sales = cash - cash }\n")
    assert ask_cvc5(files["secrecy-look--look--spectator-sales.smt2"]) == "unsat"


def test_only_the_games_own_earlier_files_are_replaced(export, tmp_path):
    other_game = export(TILL.replace("till", "tiller").replace("solvent", "afloat"))
    export(TILL)
    (tmp_path / "out" / "smt" / "solvent--pay.smt2").write_text("mine")
    files = export(TILL)
    assert (files["solvent--pay.smt2"], ask_cvc5(files["solvent--pay.2.smt2"])) == ("mine", "unsat")
    files = export(OVERDRAWN, status=1)
    assert [name for name in files if name.startswith("solvent")] == ["solvent--pay.smt2"]
    assert other_game.items() <= files.items()


def test_names_are_readable_short_and_distinct_on_any_file_system(export):
    names = ["不欠钱", "Solvent", "长" * 30 + "甲", "长" * 30 + "乙"]
    claims = "".join(f"invariant {name}: cash >= 0\n" for name in names)
    text = 'state note: Text = ""\ninvariant quiet: cash >= 0 or note == "a\\n(assert oops)"\n'
    files = export(TILL.replace("pay", "付款") + claims + text)
    paid = {name.removesuffix(".smt2") for name in files if "--付款." in name}
    long = "长" * 20 + "--付款"
    assert paid == {"不欠钱--付款", "Solvent--付款", "solvent--付款.2", long, f"{long}.2", "quiet--付款"}
    assert confirm(files) == {"unsat": len(files)}


@pytest.mark.parametrize("folder", ["game.law", "game.law/below", "x" * 300])
def test_a_folder_that_cannot_be_written_is_reported_before_any_proof(tmp_path, monkeypatch, folder):
    (tmp_path / "game.law").write_text(TILL)
    monkeypatch.setattr(Premises, "unproved", lambda *_, **__: pytest.fail("A proof was begun."))
    status, reply = run_json("check", tmp_path, "--obligations", tmp_path / folder)
    assert (status, reply["error"]["code"], (tmp_path / "game.law").read_text()) == (3, "STORAGE_FAILED", TILL)


@pytest.mark.skipif(not os.environ.get("LORELAW_CVC5"), reason="it takes minutes: set LORELAW_CVC5=1")
@pytest.mark.parametrize("name", bundled_games())
def test_cvc5_refutes_no_obligation_of_a_bundled_game(name, tmp_path, capsys):
    assert run_cli("check", name, "--obligations", tmp_path / "out")[0] == 0
    answers = confirm({path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "out").iterdir()}, 1000)
    with capsys.disabled():
        print(f"\n{name}: cvc5 confirms {answers['unsat']} of {answers.total()} obligations.")
    assert answers["unsat"] > answers.total() / 2
