"""Prometheus metrics. Those that move with play would tell of private turns, so only the host's token reads them."""

import time
from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, ProcessCollector, generate_latest

from lorelaw import __version__

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    """The metrics of this process."""

    def __init__(self, streams: Callable[[], float], waiting: Callable[[], float]) -> None:
        self._public, self._private = CollectorRegistry(), CollectorRegistry()
        Info("lorelaw", "The release.", registry=self._public).info({"version": __version__})
        Gauge("lorelaw_start_time_seconds", "When this process started.", registry=self._public).set(time.time())
        Gauge("lorelaw_open_streams", "Open event streams.", registry=self._public).set_function(streams)
        Gauge("lorelaw_waiting_requests", "Requests not yet answered.", registry=self._private).set_function(waiting)
        ProcessCollector(registry=self._private)
        self._requests = Counter("lorelaw_requests", "Requests answered.", ["route", "status"], registry=self._private)
        self._seconds = Histogram(
            "lorelaw_request_seconds", "Time to answer.", ["route"], buckets=_SECONDS, registry=self._private
        )

    def answered(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def text(self, *, for_host: bool) -> bytes:
        return generate_latest(self._public) + (generate_latest(self._private) if for_host else b"")
