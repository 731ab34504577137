"""The service that agents call: a method for each command, with roles enforced."""

from lorelaw.agents.service.service import Service

__all__ = ["Service"]
