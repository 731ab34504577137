"""z3 as other machines run it."""

import sys

import pytest

from lorelaw.compiler.prover.smt import process
from tests.prover.support import events, judge

RULES = """state clock: Int = 0
initially start: clock == 0
event tick by gm { clock += 1 }
invariant early: clock < 2
invariant forward: clock >= 0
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
    assert events(judge(RULES, "early")) == ["tick", "tick"]
    assert judge(RULES, "forward").verdict == "proved"


def test_a_z3_that_runs_out_of_memory_is_no_verdict(monkeypatch):
    monkeypatch.setattr(process, "_command", lambda: [sys.executable, "-S", "-c", "raise SystemExit(101)"])
    with pytest.raises(MemoryError):
        judge(RULES, "forward")
