"""Passes a database's notifications to a listener on a background thread, and subscribes again after a failure."""

import logging
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.interface import Listener

Subscription = Generator[Sequence[str] | None, None, None]
"""Yields `None` once it is connected, and then batches of topics: an empty one now and then, so that it can be stopped.

It also yields `None` if it has skipped some topics. It raises `LorelawError` when it loses its connection.
"""

_RETRY_SECONDS = 0.1
_log = logging.getLogger("lorelaw.store")


@contextmanager
def listening(subscribe: Callable[[], Subscription], listener: Listener) -> Iterator[None]:
    first, stopped = subscribe(), threading.Event()
    next(first)
    thread = threading.Thread(
        target=_deliver, args=(first, subscribe, listener, stopped), name="lorelaw-listener", daemon=True
    )
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def _deliver(
    subscription: Subscription, subscribe: Callable[[], Subscription], listener: Listener, stopped: threading.Event
) -> None:
    while True:
        with suppress(LorelawError), closing(subscription):
            for topics in subscription:
                if stopped.is_set():
                    return
                if topics is None or topics:
                    try:
                        listener(topics and list(dict.fromkeys(topics)))
                    except Exception:
                        _log.exception("A listener to the store failed.")
        if stopped.wait(_RETRY_SECONDS):
            return
        subscription = subscribe()
