"""What the pages are sent."""

from lorelaw.agents.server.actions import Action

ACTIONS: tuple[Action, ...] = ()
