"""Listens on a socket with uvicorn, until a signal ends it."""

import ipaddress
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import ifaddr
import uvicorn
from fastapi import FastAPI

from lorelaw.agents.server.app import Server
from lorelaw.agents.server.interpreter import short_stalls
from lorelaw.contracts.errors import LorelawError, printable

_GRACE_SECONDS = 5
_STALLED_MILLISECONDS = 120_000
_FILES_BESIDE_STREAMS = 4096


class HttpServer(uvicorn.Server):
    """It ends its streams when it shuts down, since uvicorn would wait for them for ever."""

    def __init__(self, app: FastAPI) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,  # It would log each path and query.
            server_header=False,
            proxy_headers=False,
            ws="none",
            lifespan="on",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)
        self._server: Server = app.state.server

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._server.streams.close()
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn raises a signal again once it has shut down. Here a signal is the ordinary way to end."""
        with super().capture_signals():
            yield
            self._captured_signals.clear()


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=4096)
    except (OSError, UnicodeError) as problem:
        reason = str(getattr(problem, "strerror", None) or "that is not an address").partition(" (while")[0]
        message = f"Cannot listen on {printable(host)}, port {port}: {reason}."
        raise LorelawError("INVALID_INPUT", message, hint="Give another --port or --host.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Connections inherit it. It saves 40 ms a reply.
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux then drops a client that has accepted nothing for so long.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_MILLISECONDS)
    return listener


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def url_of(listener: socket.socket) -> str:
    """For a socket on every interface, the URL that the local network is likely to reach it by."""
    address, port = listener.getsockname()[:2]
    if ipaddress.ip_address(address).is_unspecified:
        own = (
            ipaddress.ip_address(it.ip) for card in ifaddr.get_adapters() for it in card.ips if isinstance(it.ip, str)
        )
        usable = [str(it) for it in own if not (it.is_loopback or it.is_link_local)]
        # Home networks use 192.168 and then 10. Containers and virtual machines tend to use the others.
        address = min(
            usable, key=lambda it: (not it.startswith("192.168."), not it.startswith("10.")), default="127.0.0.1"
        )
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def serve(app: FastAPI, listener: socket.socket, *, log_requests: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("lorelaw.serve").setLevel(logging.INFO if log_requests else logging.WARNING)
    logging.getLogger("uvicorn").setLevel(logging.CRITICAL)  # It would log the text of exceptions.
    logging.getLogger("psycopg").setLevel(logging.ERROR)  # Its pool would log every attempt to connect.
    server: Server = app.state.server
    _allow_open_files(server.tables.settings.max_streams + _FILES_BESIDE_STREAMS)
    with short_stalls(), suppress(SystemExit):  # uvicorn exits if the application does not start.
        HttpServer(app).run([listener])
    if server.failure:
        raise server.failure


def _allow_open_files(wanted: int) -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource  # Windows has neither the module nor the limit.

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(wanted, hard)), hard))
