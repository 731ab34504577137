from pathlib import Path

import pytest

from lorelaw import Service, compile_game

MARKET = Path(__file__).parents[1] / "market"


class Market:
    """A session of the market, played in process."""

    def __init__(self, home, game, **wishes):
        self.home, self.service = home, Service(home)
        self.last = self.service.new(game=str(game), unproved=True, seed=1, **wishes)
        self.session, self.revision = self.last["session"], self.last["revision"]

    def commit(self, *events, role="host", **fields):
        lead = {"session": self.session, "request_id": f"r{self.revision}", "revision": self.revision}
        turn = {} if "turns" in fields else {"events": list(events)}
        return self.keep(self.service.acting_as(role).commit({**lead, **turn, **fields}))

    def step(self, *events, **fields):
        """The changes that one more turn brings to the context."""
        return self.commit(*events, since=self.revision, **fields)["context"]

    def undo(self, **fields):
        return self.keep(self.ask("undo", request_id=f"u{self.revision}", revision=self.revision, **fields))

    def keep(self, reply):
        self.last, self.session, self.revision = reply, reply["session"], reply["revision"]
        return reply

    def ask(self, command, role="host", **fields):
        return self.service.acting_as(role).call(command, {"session": self.session, **fields})


@pytest.fixture(scope="package")
def warm_home(warm_home):
    """The data directory also has the market in its cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LORELAW_HOME", str(warm_home))
        compile_game(MARKET)
    return warm_home


@pytest.fixture
def start(home):
    """Starts a session, and closes its service after the test."""
    started = []

    def market(game=MARKET, **wishes):
        started.append(Market(home, game, **wishes))
        return started[-1]

    yield market
    for each in started:
        each.service.close()


@pytest.fixture
def market(start):
    return start()
