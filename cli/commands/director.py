"""`lorelaw director`."""

from lorelaw.agents.backstage import director as runs
from lorelaw.cli.worker_options import worker_command

director = worker_command(
    "director",
    runs.start,
    "Start a worker that proposes offscreen events, and return at once with its `run`. `harvest` lands them.",
)
