"""Process-wide settings that deep rules and proofs need, and recognition of out-of-memory errors."""

import errno
import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from lorelaw.contracts.errors import LorelawError, internal_error

_FRAMES = 20_000
_STACK_BYTES = 128 * 2**20
_OBJECTS_PER_COLLECTION = 2_000_000
"""About 250 MB of terms."""
_NO_MEMORY = ("can't start new thread", "can't allocate", "failed to map segment", "cannot map zero-fill pages")


class _Setting:
    """A process-wide setting, raised while any thread needs it and put back when the last one has finished."""

    def __init__(self, exchange: Callable[[int], int], needed: int) -> None:
        self._exchange, self._needed = exchange, needed
        self._lock = threading.Lock()
        self._users = self._before = 0

    @contextmanager
    def raised(self) -> Iterator[None]:
        with self._lock:
            if not self._users:
                self._before = self._exchange(self._needed)
                if self._before > self._needed:
                    self._exchange(self._before)
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._exchange(self._before)


def _exchange_recursion_limit(limit: int) -> int:
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(limit)
    return before


def _exchange_collection_threshold(objects: int) -> int:
    before = gc.get_threshold()[0]
    gc.set_threshold(objects)
    return before


_COLLECTION_THRESHOLD = _Setting(_exchange_collection_threshold, _OBJECTS_PER_COLLECTION)
_RECURSION_LIMIT = _Setting(_exchange_recursion_limit, _FRAMES)
_STACK_SIZE = _Setting(threading.stack_size, _STACK_BYTES)


@contextmanager
def deep_recursion() -> Iterator[None]:
    """A block, or as a decorator a function, that may recurse through the deepest rules that the language allows."""
    with _RECURSION_LIMIT.raised():
        yield


def large_thread_stacks() -> AbstractContextManager[None]:
    """A block whose new threads have room for the prover's terms, which are much deeper than the rules."""
    return _STACK_SIZE.raised()


def rare_garbage_collection() -> AbstractContextManager[None]:
    """A block that makes millions of objects. Collecting as often as usual would take a sixth of a proof's time."""
    return _COLLECTION_THRESHOLD.raised()


def unexpected_error(problem: Exception) -> LorelawError:
    """The error for an exception that nothing handled: a lack of memory, or else a bug."""
    if not _is_out_of_memory(problem):
        return internal_error(problem)
    hint = "Close other programs, or raise this process's limits on memory and threads."
    return LorelawError("LIMIT_EXCEEDED", "There is not enough memory for this.", hint=hint)


def _is_out_of_memory(problem: BaseException | None) -> bool:
    match problem:
        case None:
            return False
        case MemoryError() | OSError(errno=errno.ENOMEM):
            return True
        case RuntimeError() | ImportError() if any(words in str(problem) for words in _NO_MEMORY):
            return True
        case BaseExceptionGroup():
            return any(map(_is_out_of_memory, problem.exceptions))
        case _:
            return _is_out_of_memory(problem.__cause__ or problem.__context__)
