"""Settings of the interpreter that keep one request from stalling all the others."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SWITCH_SECONDS = 0.001
"""Each call to the store gives up the interpreter lock. By default a computing thread then keeps it for 5 ms."""
_YOUNG_THRESHOLDS = (2000, 4)
_YOUNG_SECONDS = 0.25
"""Python counts new objects less those freed. While turns replace as many as they free, young ones would pile up."""
_NEVER = 2**30
_LEAST_GROWTH = 4_000_000
"""In blocks of memory: about 300 MB."""


@contextmanager
def short_stalls() -> Iterator[None]:
    """Switches threads quickly, collects young garbage in small amounts, and collects in full only if memory doubles.

    A full collection stops every thread for a time that grows with the number of tables. Python starts one when enough
    objects have become old, as every table's state does between its turns, even if all of those have been freed since.
    """
    interval, thresholds, blocks = sys.getswitchinterval(), gc.get_threshold(), sys.getallocatedblocks()

    def allow_full_collection(phase: str, info: dict[str, int]) -> None:
        nonlocal blocks
        if phase == "stop" and info["generation"] > 0:
            now = sys.getallocatedblocks()
            blocks = now if info["generation"] == 2 else blocks
            gc.set_threshold(*_YOUNG_THRESHOLDS, 1 if now > blocks + max(blocks, _LEAST_GROWTH) else _NEVER)

    def collect_regularly() -> None:
        while not ended.wait(_YOUNG_SECONDS):
            gc.collect(1 if gc.get_threshold()[2] == _NEVER else 2)

    ended, collector = threading.Event(), threading.Thread(target=collect_regularly, name="collector", daemon=True)
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # What has been imported lives for good, so no collection need visit it.
    gc.set_threshold(*_YOUNG_THRESHOLDS, _NEVER)
    gc.callbacks.append(allow_full_collection)
    collector.start()
    try:
        yield
    finally:
        ended.set()
        collector.join()
        gc.callbacks.remove(allow_full_collection)
        gc.set_threshold(*thresholds)
        gc.unfreeze()
        sys.setswitchinterval(interval)
