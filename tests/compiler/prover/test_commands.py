import json
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover.api import check, proved_bundle
from lorelaw.compiler.prover.smt import process
from lorelaw.compiler.prover.smt.solver import Solver
from lorelaw.compiler.prover.verdicts import strategy
from lorelaw.contracts.errors import LorelawError
from tests.cli_runner import run_cli, run_json
from tests.compiler.prover.support import CASES, ROOT, game

MARKET = (CASES / "market.law").read_text(encoding="utf-8")
OVERDRAFT = MARKET.replace("payee: Purse, amount: Int in 1..1000", "payee: Purse, amount: Int")


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "market.law").write_text(MARKET, encoding="utf-8")
    return tmp_path / "market.law"


@pytest.fixture
def proofs(monkeypatch):
    """A list that grows with each question about all sizes that z3 is asked."""
    asked, ask = [], Solver.check_apart
    monkeypatch.setattr(Solver, "check_apart", lambda *given, **named: asked.append(1) or ask(*given, **named))
    return asked


def test_check_answers_with_its_claims_also_when_it_fails(rules):
    rules.write_text(OVERDRAFT, encoding="utf-8")
    status, reply = run_json("check", rules)
    claim = next(claim for claim in reply["data"]["claims"] if claim["id"] == "no_overdraft")
    assert (status, reply["error"]["code"], reply["error"]["claims"]) == (1, "UNPROVED", ["no_overdraft"])
    assert (claim["verdict"], claim["at"]) == ("broken", {"file": "market.law", "line": 23, "column": 1})
    assert claim["story"].keys() >= {"world", "seed", "turns"}


def test_an_edit_proves_again_only_what_it_touches(rules, proofs):
    check(compile_game(rules))
    first = len(proofs)
    rules.write_text("# Only a comment has changed.\n" + MARKET, encoding="utf-8")
    assert check(compile_game(rules)).passed
    assert len(proofs) == first
    rules.write_text(MARKET.replace("minted += amount", "minted = amount + minted"), encoding="utf-8")
    assert check(compile_game(rules)).passed
    assert 0 < len(proofs) - first < first / 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("invariant limit: m <= 5", ""),
        ("def cap(): Int = 5", "def cap(): Int = 6"),
        ("level: Int = 0", "level: Int = 9"),
        ("public state shown", "state shown"),
    ],
    ids=["a fact", "a def", "a default", "a visibility"],
)
def test_a_remembered_proof_does_not_outlive_what_it_rests_on(before, after):
    text = """kind K { level: Int = 0 }  state n: Int = 0  state m: Int = 0
    public state shown: Int = 0  public state copy_of_it: Int = 0
    def cap(): Int = 5
    event copy() by gm { n = m }  event fill() by gm { n = cap() }  event make(k: new K) by gm { create k {} }
    event tell() by gm { copy_of_it = shown }
    invariant small: n <= 5 and all(k in K: k.level <= 5)
    invariant limit: m <= 5"""
    assert check(game(text)).passed
    assert not check(game(text.replace(before, after))).passed


def test_remembered_secrecy_does_not_outlive_the_visibility_behind_a_fact():
    text = """def lit(): Bool = true
    viewer P  public kind P {}
    state secret: Int = 0  state shadow: Int = 0 visible if lit()  public state shown: Int = 0
    event tell() by gm { shown = secret }
    invariant same: shadow == secret"""
    assert check(game(text)).passed
    assert not check(game(text.replace("Bool = true", "Bool = false"))).passed


def test_the_remembered_secrecy_of_a_refusal_does_not_outlive_who_plays():
    text = """def may(p: P): Bool = p.knows
    viewer P plays if may(self)  public kind P { public knows: Bool = false }
    state secret: Bool = false visible if viewer.knows
    event knock() by player { require secret else NO "No." }"""
    assert check(game(text)).passed
    report = check(game(text.replace("= p.knows", "= not p.knows")))
    assert [finding.id for finding in report.findings if finding.verdict == "broken"] == ["secrecy:knock"]


def test_a_damaged_cache_is_ignored(rules, home):
    rules.write_text(OVERDRAFT, encoding="utf-8")
    report = check(compile_game(rules))
    for path in (home / "proofs").iterdir():
        path.write_bytes(path.read_bytes().replace(b"broken", b"proved")[:-1] + b"!")
    assert check(compile_game(rules)) == report


def test_a_cached_check_loads_no_solver_and_no_parser(rules):
    script = "import sys; from lorelaw.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    for _ in range(2):
        done = subprocess.run(
            [sys.executable, "-c", script, "check", rules], capture_output=True, text=True, check=True
        )
    assert not {"lark", "networkx", "pydantic", "lorelaw.compiler.prover.context"} & set(done.stdout.split())


def test_the_same_rules_give_the_same_verdicts_and_bytes(tmp_path, monkeypatch):
    (tmp_path / "r.law").write_text((CASES / "ritual.law").read_text().split("# helpers")[0])
    for seed in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        command = ["-m", "lorelaw", "compile", tmp_path / "r.law", "--no-cache", "-o", tmp_path / seed]
        subprocess.run([sys.executable, *command], capture_output=True, check=True)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
    assert json.loads((tmp_path / "1").read_bytes())["helpers"]


def test_the_bundle(rules, snapshot):
    assert run_cli("compile", rules, "-o", rules.with_suffix(".json"))[0] == 0
    assert rules.with_suffix(".json").read_text().replace(',{"is"', ',\n{"is"') == snapshot
    assert run_cli("check", rules.with_suffix(".json"))[0] == 0


def test_a_stuck_solver_proves_nothing_and_is_not_remembered(rules, monkeypatch):
    silent = [sys.executable, "-c", "import time; time.sleep(60)"]
    with monkeypatch.context() as patched:
        patched.setattr(process, "PATIENCE", 0.02)
        patched.setattr(strategy.Strategy, "slow_phases", lambda _: iter(()))  # They would only meet the same solver.
        patched.setattr(process, "_command", lambda: silent)
        report = check(compile_game(rules), only=["coins_are_conserved"])
    assert [finding.verdict for finding in report.findings] == ["unproved"]
    assert check(compile_game(rules), only=["coins_are_conserved"]).passed


def children(parent):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            found += [path.parent.name] * (path.read_text().rpartition(")")[2].split()[1] == str(parent))
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_ctrl_c_ends_check_and_its_solvers():
    command = [sys.executable, "-m", "lorelaw", "check", ROOT / "examples/classics/crown.law", "--no-cache"]
    # Whatever a shell starts in the background ignores Ctrl-C, and so would its children.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, preexec_fn=heed) as checking:
        solvers = []
        while not solvers and checking.poll() is None:
            time.sleep(0.02)
            solvers = children(checking.pid)
        checking.send_signal(signal.SIGINT)
        _, complaint = checking.communicate(timeout=60)
    assert (checking.returncode, complaint.strip()) == (130, "error: Interrupted.")
    assert not [pid for pid in solvers if Path("/proc", pid).exists()]


def test_rules_that_fail_are_refused_unless_they_run_unproved(rules):
    rules.write_text(OVERDRAFT, encoding="utf-8")
    with pytest.raises(LorelawError, match="not proved"):
        proved_bundle(rules)
    assert proved_bundle(rules, unproved=True).rules.name == "market"


def test_mutate_says_what_notices_each_dropped_statement(tmp_path, snapshot):
    (tmp_path / "toll.law").write_text("""game toll version "1"
    kind Cart { paid: Bool = false  through: Bool = false  owner: Cart? = none }
    state takings: Int = 0  state waves: Int = 0
    event pay(c: Cart) by gm {
      require not c.paid else PAID "Once is enough."
      c.paid = true
      takings += 1
    }
    event pass(c: Cart) by gm {
      require c.paid else UNPAID "Pay first."
      c.through = true
      waves += 1
    }
    event vouch(c: Cart) by gm {
      require c.owner != none else STRAY "Whose is it?"
      require c.owner.paid else UNPAID "Pay first."
    }
    initially dawn: no(c in Cart: c.paid or c.through)
    invariant no_free_rides: all(c in Cart where c.through: c.paid)
    possible traffic: some(c in Cart: c.through)
    scenario twice { world { Cart a {} } turn { pay(c: a) } turn { pay(c: a) } refused PAID expect takings == 1 }
    """)
    assert run_cli("mutate", tmp_path / "toll.law") == (0, snapshot)


def test_the_demo(snapshot):
    assert run_cli("demo") == (0, snapshot)
