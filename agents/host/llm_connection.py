"""The HTTP connection to a model's server, and the causes of its failures."""

import ipaddress
import os
import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from lorelaw.agents.extras import require_extra
from lorelaw.agents.host.llm_failures import ModelFailure
from lorelaw.contracts.errors import LorelawError

if TYPE_CHECKING:
    import ssl

    import httpx2

_PATH = "/chat/completions"


class Endpoint(NamedTuple):
    """A model's address, and its limits on time and tokens."""

    url: str
    model: str
    key: str | None = None
    timeout: float = 120
    max_tokens: int = 2000
    context_tokens: int | None = None
    """How much a request and its answer may hold together, if that is known."""

    @property
    def completions_url(self) -> str:
        parts = urlsplit(self.url)
        return parts._replace(path=parts.path.rstrip("/").removesuffix(_PATH) + _PATH, fragment="").geturl()


def check_endpoint(endpoint: Endpoint) -> None:
    """Rejects an endpoint on which every call would fail."""
    for module in ("httpx2", "json_repair", "tenacity"):
        require_extra(module, "llm")
    import httpx2

    try:
        parts = urlsplit(endpoint.url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and httpx2.URL(endpoint.url)
    except (ValueError, httpx2.InvalidURL):
        sound = False
    if not sound or not endpoint.url.isprintable() or " " in endpoint.url:
        hint = "Give the server's base address, such as http://127.0.0.1:8080/v1."
        raise LorelawError("INVALID_INPUT", "The endpoint is not an http or https address.", hint=hint)
    if endpoint.key and not re.fullmatch("[!-~]+", endpoint.key):
        message = "LORELAW_API_KEY holds a space or a character that no key has."
        raise LorelawError("INVALID_INPUT", message, hint="Set it to the key alone.")
    connect(endpoint).close()


def connect(endpoint: Endpoint) -> "httpx2.Client":
    """A plain HTTP client. OpenAI's SDK would add keys and headers from variables that were set for another server."""
    import httpx2

    certificates = os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")
    verify = urlsplit(endpoint.url).scheme == "https" and _trust(*certificates)
    try:
        return httpx2.Client(
            headers={"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {},
            timeout=endpoint.timeout,
            verify=verify,
            # A request holds the game's secrets, so follow no redirect, and use no proxy for a local server.
            follow_redirects=False,
            trust_env=not _is_local(endpoint.url),
        )
    except (ValueError, ImportError, httpx2.InvalidURL):
        # A proxy's address may hold a password, so only the variables are named.
        names = sorted(name for name in os.environ if re.fullmatch("(?i)(https?|all|no)_proxy", name))
        hint = 'Give an address such as http://HOST:PORT, or unset it. A SOCKS proxy needs pip install "httpx2[socks]".'
        raise LorelawError("INVALID_INPUT", f"A proxy setting is not usable: {', '.join(names)}.", hint=hint) from None


def connection_failure(endpoint: Endpoint, problem: BaseException) -> ModelFailure:
    """Why a request got no response at all."""
    import ssl
    import urllib.request

    import httpx2

    causes = [problem]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
        causes.append(cause)
    if any(isinstance(it, ssl.SSLCertVerificationError) for it in causes):
        return ModelFailure("the server's certificate is not trusted: name its authority's file in SSL_CERT_FILE")
    if any(isinstance(it, ssl.SSLError) for it in causes):
        return ModelFailure("the TLS handshake failed: check whether the endpoint is http or https")
    parts, proxies = urlsplit(endpoint.url), urllib.request.getproxies()
    direct = _is_local(endpoint.url) or urllib.request.proxy_bypass(parts.hostname or "")
    if isinstance(problem, httpx2.ProxyError) or (not direct and {parts.scheme, "all"} & proxies.keys()):
        return ModelFailure("the proxy gave no connection: check HTTPS_PROXY, HTTP_PROXY and NO_PROXY")
    return ModelFailure("the server cannot be reached")


@cache
def _trust(file: str | None, folder: str | None) -> "ssl.SSLContext":
    """The TLS context for the variables' values. Loading its certificates takes a tenth of a second."""
    import httpx2

    name, hint = "SSL_CERT_FILE" if file else "SSL_CERT_DIR", "Set it to certificates in PEM form, or unset it."
    unusable = LorelawError("INVALID_INPUT", f"{name} does not name readable certificates.", hint=hint)
    if folder and not file and not any(map(os.path.isdir, folder.split(os.pathsep))):
        raise unusable
    try:
        return httpx2.create_ssl_context()
    except OSError:
        raise unusable from None


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
