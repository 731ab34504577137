"""The errors that only a server gives. A game's `require` may use the same codes, so the class tells them apart."""

import math

from lorelaw.contracts.errors import LorelawError


class HttpError(LorelawError):
    """An error with its own status."""

    status = 409


class Unauthorized(HttpError):
    """The one answer to a missing token, a wrong token and an unknown table."""

    status = 401

    def __init__(self) -> None:
        hint = "Send `Authorization: Bearer TOKEN`. If the token has been replaced, ask the host for the new link."
        super().__init__("UNAUTHORIZED", "This token opens nothing here.", hint=hint)


class TooLarge(HttpError):
    """A body of more than `limit` bytes."""

    status = 413

    def __init__(self, limit: int) -> None:
        super().__init__("TOO_LARGE", f"The request is larger than {limit // 2**10} KiB.", hint="Send less at once.")


class RateLimited(HttpError):
    """The same request may succeed after `seconds`."""

    status = 429

    def __init__(self, message: str, seconds: float) -> None:
        hint = "Wait for `retry_after` seconds, and send it again. A safe word that is sent alone never waits."
        super().__init__("RATE_LIMITED", message, hint=hint, extra={"retry_after": math.ceil(seconds)})


class Paused(HttpError):
    """The table is paused."""

    def __init__(self, message: str) -> None:
        super().__init__("PAUSED", message, hint="It goes on when whoever paused has resumed.")
