"""z3 as other machines run it."""

import sys

import pytest

from lorelaw.compiler.prover.smt import process
from tests.compiler.prover.support import judge

RULES = """state clock: Int = 0
initially start: clock == 0
event tick by gm { clock += 1 }
invariant early: clock < 2
invariant forward: clock >= 0
"""

# Random play does not find this story. It has to be read from z3's model.
GUESS = """state open: Bool = false
initially closed: not open
event guess(code: Int) by gm { if code * 3 + 11 == 23768 { open = true } }
invariant shut: not open
"""

WITH_CRLF = """
import subprocess, sys
z3 = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE)
for line in z3.stdout:
    sys.stdout.buffer.write(line.rstrip(b"\\r\\n") + b"\\r\\n")
    sys.stdout.buffer.flush()
"""


def test_a_story_is_found_when_z3_ends_its_lines_with_crlf(monkeypatch):
    command = [sys.executable, "-S", "-c", WITH_CRLF, *process._command()]
    monkeypatch.setattr(process, "_command", lambda: command)
    (turn,) = judge(RULES + GUESS, "shut").story.turns
    assert turn["events"] == [{"event": "guess", "code": 7919}]
    assert judge(RULES, "forward").verdict == "proved"


def test_a_z3_that_runs_out_of_memory_is_no_verdict(monkeypatch):
    monkeypatch.setattr(process, "_command", lambda: [sys.executable, "-S", "-c", "raise SystemExit(101)"])
    with pytest.raises(MemoryError):
        judge(RULES, "forward")
