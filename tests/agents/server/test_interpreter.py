"""A server collects in full when its memory grows, and not merely because its objects are replaced."""

import gc
import sys
from collections import deque

from lorelaw.agents.server import interpreter


def test_old_garbage_is_collected_once_memory_has_grown(monkeypatch):
    def full_collections():
        return gc.get_stats()[2]["collections"]

    real, thresholds = sys.getallocatedblocks, gc.get_threshold()
    others = real() - 100_000  # The rest of the test run does not count.
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: real() - others)
    monkeypatch.setattr(interpreter, "_LEAST_GROWTH", 0)
    with interpreter.short_stalls():
        gc.collect()
        before, kept = full_collections(), deque(maxlen=15_000)
        for _ in range(8):
            kept.extend([] for _ in range(15_000))
            kept.clear()
        assert full_collections() == before
        for _ in range(300_000):
            kept.append(cycle := [])
            cycle.append(cycle)
        assert full_collections() > before
        assert sys.getallocatedblocks() < 400_000
    assert gc.get_threshold() == thresholds
