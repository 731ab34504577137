"""Bearer tokens. A token has 256 random bits, so a plain SHA-256 is enough to store it."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def is_among(given: str, stored: Iterable[str]) -> bool:
    """Compares a digest with each stored one in constant time."""
    return sum(hmac.compare_digest(given, it) for it in stored) > 0
