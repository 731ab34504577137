"""Long play with retries and second thoughts, against a model that is only lists and sets."""

import itertools
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from lorelaw import LorelawError, Service
from tests.agents.service.plain_log import assert_as_the_plain_way
from tests.agents.service.support import INN, event

PLAYERS = st.sampled_from(["ann", "bo"])
CHOICE = st.integers(0, 99)


class Known(NamedTuple):
    """What a session should hold: its turns, its meta events in order, and the rewinds told to its players."""

    turns: tuple = ()
    """The minutes of each, and whether it has a player's event."""
    metas: tuple = ()
    rewinds: tuple = ()

    def standing(self):
        """The pauses and boundaries that nobody has lifted."""
        return {thing for thing, on in dict(self.metas).items() if on}


def without_marks(reply):
    return {key: value for key, value in reply.items() if key not in ("undone", "sent_since")}


class Campaign(RuleBasedStateMachine):
    @initialize()
    def start(self):
        self.folder = tempfile.TemporaryDirectory()
        self.services = [Service(self.folder.name), Service(self.folder.name)]
        self.numbers = itertools.count()
        self.session = self.service.new(game=str(INN), world="fair", seed=1, unproved=True)["session"]
        self.known = {self.session: Known()}
        self.revisions = {self.session: 0}
        self.sent, self.saves, self.files, self.requests = [], [], [], []

    def teardown(self):
        if hasattr(self, "folder"):
            for service in self.services:
                service.close()
            self.folder.cleanup()

    @property
    def service(self):
        return self.services[0]

    @property
    def now(self):
        return self.known[self.session]

    def send(self, command, **fields):
        lead = {
            "session": self.session,
            "request_id": f"r{next(self.numbers)}",
            "revision": self.revisions[self.session],
        }
        reply = self.service.call(command, request := {**lead, **fields})
        assert reply["revision"] > self.revisions[self.session]
        self.revisions[self.session] = reply["revision"]
        self.requests.append((command, request, reply))

    def meta(self, sent, thing, on, **fields):
        self.send("commit", events=[sent], **fields)
        self.record(thing, on)

    def record(self, thing, on):
        """A safe word reaches every session. What lifts it holds only where it was sent, and in later forks."""
        self.known[self.session] = self.now._replace(metas=(*self.now.metas, (thing, on)))
        self.sent.append((thing, on))
        for session, known in self.known.items() if on else ():
            if session != self.session:
                self.known[session] = known._replace(metas=(*known.metas, (thing, on)))
                self.revisions[session] += 1

    def undo_turn(self, how):
        self.known[self.session] = self.now._replace(turns=self.now.turns[:-1], rewinds=(*self.now.rewinds, how))

    def enter(self, reply, known):
        self.session = reply["session"]
        self.known[self.session], self.revisions[self.session] = known, reply["revision"]

    def boundaries(self):
        found = self.service.view(session=self.session)["view"]["entities"].get("Boundary", {})
        return {(line["owner"], line["words"]): key for key, line in found.items() if not line["lifted"]}

    @rule(minutes=st.lists(st.integers(2, 200), min_size=1, max_size=12), replace=st.booleans())
    def commit(self, minutes, replace):
        replace = replace and bool(self.now.turns)
        turns = [{"minutes": each, "summary": f"{each} minutes pass.", "events": []} for each in minutes]
        turns[-1]["events"] = [event("gamble"), event("jot", "ann", text="Dear diary.")]
        self.send("commit", turns=turns, replaces_turn=replace)
        if replace:
            self.undo_turn("replace")
        played = [(each, bool(turn["events"])) for each, turn in zip(minutes, turns, strict=True)]
        self.known[self.session] = self.now._replace(turns=(*self.now.turns, *played))

    @precondition(lambda self: self.requests)
    @rule(choice=CHOICE)
    def retry(self, choice):
        command, request, reply = self.requests[choice % len(self.requests)]
        again = self.service.call(command, request)
        if again["revision"] != reply["revision"]:  # Only a pause that its sender has lifted is said again.
            (sent,), self.session = request["events"], request["session"]
            assert (sent["event"], (sent["as"], None) in self.now.standing()) == ("pause", False)
            self.revisions[self.session] = again["revision"]
            self.requests[choice % len(self.requests)] = (command, request, without_marks(again))
            self.record((sent["as"], None), True)
            return
        assert without_marks(again) == reply

    @rule(who=PLAYERS)
    def pause(self, who):
        self.meta(event("pause", who), (who, None), True, revision=0)

    @rule(who=PLAYERS, choice=CHOICE)
    def pause_while_another_thread_plays(self, who, choice):
        """The pause may be said in any session, through either service."""
        session, revision = list(self.known)[choice % len(self.known)], self.revisions[self.session]
        turn = {"session": self.session, "request_id": f"r{next(self.numbers)}", "revision": revision, "minutes": 2}
        with ThreadPoolExecutor(2) as pool:
            played = pool.submit(self.service.commit, turn, events=[])
            pool.submit(self.services[choice % 2].commit, session=session, events=[event("pause", who)]).result()
        if error := played.exception():  # Hypothesis needs the same model afterwards, whoever won.
            assert error.code == "STALE_REVISION"
            self.service.commit(turn, revision=revision + 1, events=[])
        else:
            assert played.result()["revision"] == revision + 1
        self.known[self.session] = self.now._replace(turns=(*self.now.turns, (2, False)))
        self.revisions[self.session] += 2
        self.record((who, None), True)

    @rule(who=st.sampled_from(["gm", "public", "ann", "cook"]))
    def read_the_log(self, who):
        assert_as_the_plain_way(self.service, self.session, who, ["diary line"])

    @rule(who=PLAYERS)
    def resume(self, who):
        self.meta(event("resume", who), (who, None), False)

    @rule(who=PLAYERS)
    def draw_line(self, who):
        words = f"line {next(self.numbers)}"
        self.meta(event("draw_line", who, words=words), (who, words), True)

    @rule(choice=CHOICE)
    def lift(self, choice):
        if lines := sorted(self.boundaries().items()):
            thing, key = lines[choice % len(lines)]
            self.meta(event("lift", thing[0], line=key), thing, False)

    @precondition(lambda self: self.now.turns)
    @rule()
    def undo(self):
        self.send("undo")
        self.undo_turn("undo")

    @precondition(lambda self: self.now.turns)
    @rule()
    def undo_as_the_game_master(self):
        gm, revision = self.service.acting_as("gm"), self.revisions[self.session]
        request = {"session": self.session, "request_id": f"r{next(self.numbers)}", "revision": revision}
        if self.now.turns[-1][1]:
            with pytest.raises(LorelawError, match="a player's own event"):
                gm.undo(request)
        else:
            self.revisions[self.session] = gm.undo(request)["revision"]
            self.undo_turn("undo")

    @rule()
    def save(self):
        self.service.save(session=self.session, slot=str(len(self.saves)))
        self.saves.append((self.now, len(self.sent)))

    def saved(self, choice):
        slot = choice % len(self.saves)
        return str(slot), self.caught_up(*self.saves[slot])

    def caught_up(self, known, sent):
        return known._replace(metas=(*known.metas, *self.sent[sent:]))

    @precondition(lambda self: self.saves)
    @rule(choice=CHOICE)
    def load(self, choice):
        slot, known = self.saved(choice)
        self.enter(self.service.load(slot=slot), known)
        self.known = {session: it._replace(rewinds=(*it.rewinds, "load")) for session, it in self.known.items()}

    @rule(choice=st.none() | CHOICE)
    def export_and_import(self, choice):
        slot, known = self.saved(choice) if self.saves and choice is not None else (None, self.now)
        file = str(Path(self.folder.name) / f"{len(self.files)}.json")
        self.service.export(session=None if slot else self.session, slot=slot, output=file)
        before = self.service.replay(session=self.session)["state_sha256"]
        self.files.append((file, known, len(self.sent)))
        self.enter(self.service.import_(file=file, unproved=True), known)
        assert slot or self.service.replay(session=self.session)["state_sha256"] == before

    @precondition(lambda self: self.files)
    @rule(choice=CHOICE)
    def import_an_old_file(self, choice):
        file, known, sent = self.files[choice % len(self.files)]
        self.enter(self.service.import_(file=file, unproved=True), self.caught_up(known, sent))

    @rule(choice=CHOICE)
    def switch_session_and_process(self, choice):
        self.session = list(self.known)[choice % len(self.known)]
        self.services.reverse()

    @invariant()
    def the_session_is_as_the_model_says(self):
        state = self.service.view(session=self.session)["view"]["state"]
        assert state["clock"] == sum(minutes for minutes, _ in self.now.turns)
        assert {(who, None) for (who,) in state.get("paused_by", ())} | set(self.boundaries()) == self.now.standing()
        assert self.service.replay(session=self.session)["turn"] == len(self.now.turns)

    @invariant()
    def each_player_has_been_told_of_every_rewind(self):
        log = self.service.log(session=self.session, as_="bo")
        told = tuple(
            it["rewind"]["by"] for it in log["entries"] if it.get("rewind", {}).get("by", "import") != "import"
        )
        assert told == (self.now.rewinds[len(self.now.rewinds) - len(told) :] if log["more"] else self.now.rewinds)

    @invariant()
    def a_process_that_has_just_started_says_the_same(self):
        with Service(self.folder.name) as fresh:
            for who in ("gm", "ann"):
                asked = {"session": self.session, "as": who}
                assert self.service.context(asked) == fresh.context(asked)


@pytest.mark.parametrize("examples", [4, pytest.param(12, marks=pytest.mark.slow)])
def test_random_campaigns(examples):
    chosen = settings(
        max_examples=examples,
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Campaign, settings=chosen)
