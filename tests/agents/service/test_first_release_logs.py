"""A session in which release 0.1.0 gave three results that have since been corrected still opens, and plays on.

Its four turns: `zed` arrives as the eighth guest and gets no ticket; `zed` is fined for that; a guest arrives under the
id that their friend draws; and every cloak is revealed in the order of the guests.
"""

import shutil
from pathlib import Path

import pytest

import lorelaw

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"
STATE_IN_THE_RELEASE = "437324db0f7678c64ab1db8d3e5cafce5adeeb1e816aeb2191ab6ffc4e4ca275"


@pytest.mark.parametrize("source", ["store", "export"])
def test_it_replays_to_the_same_state_and_new_turns_are_corrected(home, source):
    if source == "store":
        shutil.copy(FORMATS / "store-1-uncorrected.db", home / "lorelaw.db")
    with lorelaw.Service() as host:
        if source == "export":
            host.import_(file=str(FORMATS / "export-1-uncorrected.json"))
        replayed = host.replay(session="s1")
        assert replayed["state_sha256"] == STATE_IN_THE_RELEASE
        host.commit(
            session="s1", request_id="next", revision=replayed["revision"], events=[{"event": "arrive", "g": "yan"}]
        )
        guests = host.view(session="s1")["view"]["entities"]["Guest"]
        assert (guests["zed"]["ticket"], guests["yan"]["ticket"]) == (False, True)
        assert host.replay(session="s1")["entries"] == 5
