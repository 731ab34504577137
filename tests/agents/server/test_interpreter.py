"""A server collects in full when its memory grows, and not merely because its objects are replaced."""

import gc
import sys
from collections import deque

from lorelaw.agents.server import interpreter
from tests.agents.server.support import eventually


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


def test_garbage_that_comes_slowly_is_collected_too(monkeypatch):
    def collections(generation):
        return gc.get_stats()[generation]["collections"]

    monkeypatch.setattr(interpreter, "_YOUNG_SECONDS", 0.01)
    monkeypatch.setattr(interpreter, "_YOUNG_THRESHOLDS", (2**30, 2**30))
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 0)
    with interpreter.short_stalls():
        young, full = collections(1), collections(2)
        eventually(lambda: collections(1) > young + 1)
        assert collections(2) == full
        monkeypatch.setattr(sys, "getallocatedblocks", lambda: 10**9)
        eventually(lambda: collections(2) > full)
