"""`lorelaw showrunner`."""

from lorelaw.agents.backstage.showrunner import audit
from lorelaw.cli.worker_options import worker_command

showrunner = worker_command(
    "showrunner", audit, "Have a worker audit drift, hooks, NPC autonomy and world motion, and wait for its findings."
)
