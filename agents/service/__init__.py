"""The service that agents call: a method for each command, with roles enforced."""

from typing import TYPE_CHECKING

__all__ = ["Service"]

if TYPE_CHECKING:
    from lorelaw.agents.service.service import Service
else:

    def __getattr__(name: str) -> object:
        """Imports `Service` on first use. Every command reads the registry, and `check` needs no more of this."""
        if name != "Service":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from lorelaw.agents.service.service import Service

        return Service
