"""A result that is kept until something in its trace is written equals what a plain sight gives."""

from collections import Counter
from functools import partial
from random import Random

import pytest

from lorelaw.agents.menus.usable import is_usable
from lorelaw.agents.service.replies.labels import distinct_label
from lorelaw.agents.service.sessions.cache import LoadedBundle
from lorelaw.contracts.bundle import encode
from lorelaw.runtime.notices import is_for, lines_in_sight
from lorelaw.runtime.visibility.traced_sight import SharedAnswers, TracedSight
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight
from tests.differential.games import seeds
from tests.differential.large_games import compile_both_ways, large_game
from tests.differential.test_incremental import TOWN, Follower


class Keeper(Follower):
    def start(self):
        self._kept = {}
        return self

    def _compare(self, earlier_state, earlier_world, thorough):
        changed = self.state.changed_since(earlier_state).keys()
        self._kept = {key: it for key, it in self._kept.items() if changed.isdisjoint(it[1])}
        for who in (GM, PUBLIC, self._readers[0]):
            answers = SharedAnswers(plain := Sight(self._program, self.state, who))
            for number, compute in enumerate(self._questions(who)):
                self._tally["kept" if (who, number) in self._kept else "computed"] += 1
                if (who, number) not in self._kept:
                    self._kept[who, number] = (compute(sight := TracedSight(answers)), sight.reads())
                assert self._kept[who, number][0] == compute(plain)

    def _questions(self, who):
        program, words = self._program, self._game.words("en")
        for notice in (it for it in program.rules.notices if is_for(program, it, who)):
            yield partial(lines_in_sight, notice=notice, limit=None)
        for event in program.rules.events:
            yield partial(is_usable, event=event, actor=self._readers[0])
        for kind in program.kinds:
            yield lambda sight, kind=kind: [distinct_label(sight, kind, it, words) for it in sight.ids(kind)]
        for slot in program.slots:
            yield lambda sight, slot=slot: sight.places(slot)
            yield lambda sight, slot=slot: sight.between_turns().places(slot)


def follow(seed, bundle, unpruned):
    tally = Counter()
    Keeper(Random(seed), LoadedBundle(encode(bundle)), unpruned, tally, {"P": 3, "T": 3}).start().follow(25)
    assert tally["kept"]


@pytest.mark.parametrize("seed", seeds(2))
def test_a_town(seed):
    follow(seed, *compile_both_ways(TOWN))


@pytest.mark.parametrize("seed", seeds(3))
def test_random_games(seed):
    follow(seed, *large_game(seed)[1:])
