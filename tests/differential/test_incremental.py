"""Whatever is maintained from a step's writes equals what is worked out from nothing.

| Fast path | Threshold |
|---|---|
| Maintained notices, reactions and entities in sight | `WORTH_MAINTAINING`, `_MOST_WRITES`, `_CHUNK` |
| Changes in a view, from read patterns and the keys that a viewer can see | `_LONGEST_PATH`, `_WORTH_FILTERING` |
| Index joins, and who sees a place | `_WORTH_A_JOIN`, `_MOST_JOINS` |

`TOWN` has each form of read pattern. It is played past the real thresholds, and random games with all of them lowered.
"""

from collections import Counter
from random import Random

import pytest

from lorelaw.agents.service.replies import notices
from lorelaw.agents.service.sessions.cache import LoadedBundle
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import encode
from lorelaw.runtime import queries, query_planner, sparse_map
from lorelaw.runtime.incremental import conjuncts, maintained_query, read_patterns, sorted_list
from lorelaw.runtime.turns import enabled
from lorelaw.runtime.visibility import view_diff, views
from lorelaw.runtime.visibility.views import GM, PUBLIC, audience_of
from tests.differential.fast_paths import Mismatch, Walk, same
from tests.differential.games import seeds
from tests.differential.large_games import compile_both_ways, large_game, random_value

TOWN = """game town version "1.0.0"
viewer P
enum Mood { wary, calm, bold }
public state hour: Int in 0..3 = 0
state curfew: Bool = false
public kind P {
  public awake: Bool = false
  public mood: Mood = calm
  public ward: Int in 0..3 = 0
  friend: P? = none visible if viewer == self or self.awake
}
kind T visible if self.open or knows(viewer, self) or (self.owner != none and self.owner.mood == bold) {
  public open: Bool = false
  public owner: P? = none
  public source: T? = none
  weight: Int in 0..3 = 0 visible if self.owner == viewer or hour == 3
}
state knows(who: P, t: T): Bool = false visible if viewer == who
public state favourite(who: P, mood: Mood): T? = none
public state loud(mood: Mood): Bool = false
def heavy(t: T): Bool = t.weight > 1
def owned_by_sleeper(t: T): Bool = t.owner != none and not t.owner.awake
event arrive(p: new P) by gm { create p { awake: true } }
event coin(t: new T, who: P, open: Bool) by gm {
  create t { open: open }
  knows(who, t) = true
}
event gossip(t: T) by gm {
  for who in P where some(p in P: knows(p, t) and p.awake and p.ward == who.ward) { knows(who, t) = true }
}
event forget(t: T) by gm {
  for who in P where some(p in P, q in P: knows(p, t) and p.friend == q and q.friend == who) { knows(who, t) = false }
}
event post(who: P) by gm { for t in T { knows(who, t) = not t.open } }
when wake(p: P) if not curfew and not p.awake and loud(p.mood) order by p.ward { p.awake = true }
when lighten(t: T, m: Mood) if heavy(t) and t.owner != none and t.owner.mood == m { t.weight = 0 }
when late(t: T) if t.weight > hour { t.weight -= 1 }
remind known(who: P, t: T) if knows(who, t) and who.awake "{who} {t} {t.weight}"
remind sleepy(t: T) if hour > 0 and owned_by_sleeper(t) order by -t.weight "{t} {hour}"
remind copied(t: T) if t.source != none and owned_by_sleeper(t.source) "{t} {t.source.weight}"
remind liked(m: Mood, who: P) if favourite(who, m) != none and favourite(who, m).open "{m} {who}"
remind loud_ones(p: P) if loud(p.mood) and favourite(p, bold) == none "{p}"
remind due(t: T) if t.weight <= hour and hour - 1 < t.weight "{t}"
remind ahead(t: T) if t.owner != none and t.owner.ward > hour + 1 "{t}"
remind stirred(p: P) if p.mood > calm or p.ward + hour in {4, 5} "{p}"
event count_in(m: Mood) by gm { hour = min(count(p in P where p.mood >= m or p.ward * 2 == hour), 3) }
status yours(t: T) if knows(viewer, t) "{t} {t.weight}"
status befriended(p: P) if sees(viewer, p.friend) "{p} {p.ward}"
status copies(t: T) if hour < 3 and t.source != none "{t} {t.source}"
status heavier(t: T) if t.weight >= hour "{t}"
footer first(t: T) if t.open order by t.weight "{t}"
"""


class Follower(Walk):
    """Makes small changes, and after each compares everything that is maintained."""

    def follow(self, changes, every=1):
        past = [(self.state, self.world)]
        for number in range(changes):
            earlier, luck = (self.state, self.world), self._random.random()
            if luck < 0.25:
                with self._comparing("steps"):
                    self._step()
            elif luck < 0.3:  # as `undo` does
                state, self.world = self._random.choice(past[-4:])
                self.state = self.state.apply(state.delta(self.state))
            elif luck < 0.35:  # as a request that is refused does, or another thread
                self.state, self.world = self._random.choice(past[-4:])
            else:
                for _ in range(self._random.choice([1, 1, 2, 5])):
                    self._edit()
            past.append((self.state, self.world))
            self._compare(*earlier, thorough=number % every == 0)

    def _compare(self, earlier_state, earlier_world, thorough):
        with self._comparing("reactions"):
            plain, quick = self._reference.enabled(self.world), enabled(self._program, self.state)
            same("the next reaction", quick and (quick[0].name, quick[1]), plain and (plain[0].name, plain[1]))
        self.compare_cached_notices(GM, "remind")
        for who in (self._readers[0], PUBLIC):
            self.compare_cached_notices(who, "status")
            self.compare_cached_notices(who, "footer")
            if thorough:
                with self._comparing("views"):
                    self._views(who, None if who == PUBLIC else who, earlier_state, earlier_world)
        with self._comparing("audiences"):
            self._audience()

    def _audience(self):
        reference, world, slot = self._reference, self.world, self._random.choice(self._program.rules.slots)
        keys = tuple(random_value(self._random, reference, world, key.type) for key in slot.keys)
        everyone = [None, *reference.domain(ir.KindType("P"), world)]
        plain = [who or PUBLIC for who in everyone if reference.sees(world, who, slot.name, keys)]
        same(f"who sees {slot.name}{keys}", audience_of(self._program, self.state, slot.name, keys), plain)
        if slot.owner:
            plain = [who or PUBLIC for who in everyone if reference.sees_entity(world, who, slot.owner, *keys)]
            same(f"who sees {keys}", audience_of(self._program, self.state, slot.owner, keys), plain)


@pytest.fixture
def low_thresholds(monkeypatch):
    for module, name, low in [
        (maintained_query, "WORTH_MAINTAINING", 0),
        (maintained_query, "_MOST_WRITES", 3),
        (sorted_list, "_CHUNK", 1),
        (view_diff, "_WORTH_FILTERING", 0),
        (query_planner, "_WORTH_A_JOIN", 0),
        (queries, "FEW", 0),
        (sparse_map, "_COPIED_WHOLE", 2),
        (notices, "_LINES_PER_NOTICE", 3),
    ]:
        monkeypatch.setattr(module, name, low)


@pytest.fixture(scope="module")
def town():
    bundle, unpruned = compile_both_ways(TOWN)
    return encode(bundle), unpruned


def follow_town(town, seed, changes, sizes, every=1, fuel=10**5):
    tally = Counter()
    Follower(Random(seed), LoadedBundle(town[0]), town[1], tally, sizes, fuel).follow(changes, every)
    return tally


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("longest_path", [0, 3])
def test_a_small_town_with_every_threshold_lowered(town, seed, longest_path, low_thresholds, monkeypatch):
    monkeypatch.setattr(read_patterns, "_LONGEST_PATH", longest_path)
    tally = follow_town(town, seed, 40, {"P": 4, "T": 5})
    assert (tally["views"], tally["reactions"], tally["audiences"]) == (80, 40, 40)


@pytest.mark.parametrize("seed", seeds(1))
def test_a_town_past_every_threshold(town, seed):
    sizes = {"P": query_planner._WORTH_A_JOIN + 1, "T": max(2 * sorted_list._CHUNK, maintained_query._MOST_WRITES) * 2}
    walk = Follower(Random(seed), LoadedBundle(town[0]), town[1], tally := Counter(), sizes, 10**6)
    walk.follow(6, every=6)
    earlier = walk.state, walk.world
    posted = {("knows", (walk._readers[0], t)): True for t in walk.state.ids("T")}
    walk.state = walk.state.apply((*place, value) for place, value in posted.items())
    walk.world = walk.world._replace(values=walk.world.values | posted)
    walk._compare(*earlier, thorough=True)
    assert (tally["views"], tally["reactions"]) == (4, 7)


@pytest.mark.parametrize("seed", seeds(4))
def test_random_games_with_every_threshold_lowered(seed, low_thresholds):
    (text, bundle, unpruned), tally = large_game(seed), Counter()
    try:
        Follower(Random(seed), LoadedBundle(encode(bundle)), unpruned, tally, {"P": 4, "T": 3}).follow(25)
    except Mismatch as problem:
        problem.add_note(text)
        raise
    assert tally["cached notices"]


def without(monkeypatch, is_lost):
    """Plants the loss of some read patterns."""
    patterns = read_patterns._patterns
    monkeypatch.setattr(read_patterns, "_patterns", lambda *args: {it for it in patterns(*args) if not is_lost(it)})


def references_are_not_followed(monkeypatch):
    without(monkeypatch, lambda pattern: any(isinstance(term, read_patterns.Pattern) for term in pattern.terms))


def creation_affects_nothing(monkeypatch):
    without(monkeypatch, lambda pattern: pattern.place in ("P", "T"))


def definitions_read_nothing(monkeypatch):
    applied = read_patterns._applied
    monkeypatch.setattr(
        read_patterns,
        "_applied",
        lambda program, of, args: () if isinstance(of, ir.Def) else applied(program, of, args),
    )


def guards_are_not_tested_again(monkeypatch):
    split = conjuncts.Conjuncts.__init__

    def without_guards(parts, *args):
        split(parts, *args)
        parts.guards.clear()

    monkeypatch.setattr(conjuncts.Conjuncts, "__init__", without_guards)


def a_limit_passes_no_row(monkeypatch):
    monkeypatch.setattr(maintained_query.MaintainedQuery, "_passed", lambda *_: [])


def a_line_keeps_its_old_text(monkeypatch):
    monkeypatch.setattr(notices, "among", lambda *_: set())


def a_view_changes_only_where_it_is_written(monkeypatch):
    monkeypatch.setattr(view_diff, "_shifted", lambda *_: ())


def rows_that_name_an_entity_do_not_follow_it(monkeypatch):
    monkeypatch.setattr(view_diff, "_naming", lambda *_: ())


def the_filter_of_keys_uses_another_viewer(monkeypatch):
    monkeypatch.setattr(view_diff, "_viewer_keys", view_diff._spectator_keys)


def entities_in_sight_are_those_of_the_spectator(monkeypatch):
    monkeypatch.setattr(views, "_seen_by_viewer", views._seen_by_spectator)


def the_next_reaction_ignores_its_order(monkeypatch):
    entries = maintained_query.MaintainedQuery._entries
    reactions = (["p"], ["t", "m"])

    def unranked(query, ranks):
        return entries(query, dict.fromkeys(ranks, 0) if query.names in reactions else ranks)

    monkeypatch.setattr(maintained_query.MaintainedQuery, "_entries", unranked)


def a_join_loses_a_candidate(monkeypatch):
    join = query_planner._Planner._join

    def lossy(planner, *args):
        source = join(planner, *args)
        return source and (lambda state, env: (found := source(state, env)) and found - {min(found)})

    monkeypatch.setattr(query_planner._Planner, "_join", lossy)


def a_default_never_passes_a_test(monkeypatch):
    stored_rows = query_planner._Planner._stored_rows

    def either_way(planner, test, wanted, unbound):
        source, other = stored_rows(planner, test, wanted, unbound), stored_rows(planner, test, not wanted, unbound)
        return source and (lambda state, env: source(state, env) or other(state, env))

    monkeypatch.setattr(query_planner._Planner, "_stored_rows", either_way)


def an_audience_is_only_those_who_see_the_keys(monkeypatch):
    viewers_of = views._viewers_of
    monkeypatch.setattr(
        views,
        "_viewers_of",
        lambda program, of: viewers_of(program, program.kinds["P"] if of.name == "P.friend" else of),
    )


@pytest.mark.parametrize(
    "plant",
    [
        references_are_not_followed,
        pytest.param(creation_affects_nothing, marks=pytest.mark.slow),
        definitions_read_nothing,
        guards_are_not_tested_again,
        a_limit_passes_no_row,
        a_line_keeps_its_old_text,
        a_view_changes_only_where_it_is_written,
        pytest.param(rows_that_name_an_entity_do_not_follow_it, marks=pytest.mark.slow),
        the_filter_of_keys_uses_another_viewer,
        entities_in_sight_are_those_of_the_spectator,
        pytest.param(the_next_reaction_ignores_its_order, marks=pytest.mark.slow),
        pytest.param(a_join_loses_a_candidate, marks=pytest.mark.slow),
        pytest.param(a_default_never_passes_a_test, marks=pytest.mark.slow),
        an_audience_is_only_those_who_see_the_keys,
    ],
)
def test_a_planted_bug_is_caught(town, plant, low_thresholds, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(Mismatch):  # noqa: PT012
        for seed in range(20):
            follow_town(town, seed, 60, {"P": 4, "T": 5})
