"""What any store must do.

To test a store, subclass `StoreContract` and give it a `connect` fixture: a function that returns a new `Store` on one
database that starts empty, as another process would open it.
"""

import hashlib
import queue
import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import islice

import pytest
from msgspec.structs import replace

from lorelaw.runtime.store.interface import Conflict
from lorelaw.runtime.store.records import (
    Entry,
    Exchange,
    Meta,
    Projection,
    Reply,
    Save,
    Session,
    Snapshot,
    Told,
)


def begin(store, family="f", turns=0, **fields):
    """Stores a session with that many turns."""
    with store.write([family]) as writer:
        game = writer.put_blob(family, b"rules")
        head = writer.append(family, None, Entry("start", game, 0, 0, state=writer.put_blob(family, family.encode())))
        for turn in range(1, turns + 1):
            head = writer.append(family, head, Entry("story", game, turn, turn))
        session = Session(family, 1, "then", id=writer.new_session_id(), game=game, about=game, head=head, **fields)
        writer.put_session(session, None)
    return session


def extend(writer, session, **fields):
    """Adds a turn, and returns the session after it."""
    turn = session.turn + 1
    head = writer.append(session.family, session.head, Entry("story", session.game, turn, turn, **fields))
    writer.put_session(later := replace(session, head=head, turn=turn, revision=session.revision + 1), session)
    return later


def log_ids(store, session):
    with store.read() as reader:
        return [number for number, _ in reader.history(session.head)]


@contextmanager
def hearing(store):
    """Listens, and gives a function that returns the topics up to a given one. `None` stands for missed ones."""
    heard = queue.SimpleQueue()

    def until(last):
        return [*iter(lambda: heard.get(timeout=30), last), last]

    with store.listen(lambda topics: [heard.put(topic) for topic in topics or [None]]):
        yield until


def announce(store, *topics):
    with store.write([]) as writer:
        for topic in topics:
            writer.announce(topic)


class StoreContract:
    @pytest.fixture
    def store(self, connect):
        with closing(connect()) as store:
            yield store

    @pytest.fixture
    def other(self, connect):
        with closing(connect()) as store:
            yield store

    def test_records_come_back_unchanged_in_another_connection(self, store, other):
        session = begin(store, focus=(("Person", "沈"),))
        fields = {
            "proposal": {"z": [1, None, True], "a": "nul \0 and 汉字", "n": 2**53},
            "told": (Told("x", False, ("ann",)),),
            "forward": (("count", (3, "3"), None),),
        }
        with store.write(["f"]) as writer:
            session = extend(writer, session, **fields)
        with other.read() as reader:
            assert reader.session(session.id) == session
            _, entry = next(reader.history(session.head))
            assert entry == Entry("story", session.game, 1, 1, **fields)
            assert list(entry.proposal) == ["z", "a", "n"]
            assert (reader.session("s0"), reader.problems()) == (None, [])

    @pytest.mark.parametrize("name", ["nul \0 one", "'\"\\x00 ? $1 %s", "e\u0301 \ufeff\uffff😀", "long"])
    def test_any_text_is_a_name(self, store, name):
        """A request id and a slot's key may be long. Any other name has at most 500 bytes."""
        long = "".join(map(chr, random.Random(0).choices(range(0x4E00, 0x9FFF), k=5000))) if name == "long" else name
        session, reply = begin(store, name, name=name), Reply("{}", "did", {})
        with store.write([name, long]) as writer:
            writer.add_reply(name, name, long, reply, session.id)
            writer.put_save(long, saved := Save(long, session, 0, "now"))
            writer.put_exchange(session.head, Exchange(name))
            writer.put_document(name, name, b"x")
            writer.put_projections(name, name, {session.head: Projection(b"{}", "汉" * 8000)})
            assert (writer.document(name, name), writer.feed_terms(name, name)) == (b"x", ["汉" * 8000])
        with store.read() as reader:
            assert (reader.sessions(0, 9, name), reader.family_saves(name)) == ([session], {long: saved})
            assert (reader.replies(name, name, long), reader.documents(name, name)) == ([reply], {name: b"x"})
            assert (reader.save(long), reader.exchanges(session.head)) == (saved, [Exchange(name)])
            for near in (long[:-1], long[:4] + "\0", long.upper() + " "):
                assert (reader.save(near), reader.replies(name, name, near), reader.session(near)) == (None, [], None)

    def test_a_transaction_reads_its_own_writes_and_a_failed_one_leaves_no_trace(self, store):
        session = begin(store)

        def fail():
            with store.write(["f"]) as writer:
                assert extend(writer, session) == writer.session(session.id)
                writer.add_meta("f", Meta("t", 0, {}, "host"))
                writer.put_document("f", "d", b"x")
                raise KeyError

        with pytest.raises(KeyError):
            fail()
        with store.read() as reader:
            assert (reader.session(session.id), reader.next_meta("f"), reader.document("f", "d")) == (session, 0, None)

    def test_readers_and_a_writer_do_not_wait_for_each_other_and_a_view_stays_the_same(self, store):
        session = begin(store)
        with store.read() as early:
            assert early.session(session.id) == session
            with store.write(["f"]) as writer:
                later = extend(writer, session)
                with store.read() as during:
                    assert during.session(session.id) == session
            assert (early.session(session.id), early.family("f")) == (session, [session])
        with store.read() as late:
            assert late.session(session.id) == later

    def test_a_session_is_stored_only_over_the_record_that_it_was_computed_from(self, store):
        session = begin(store)
        with store.write(["f"]) as writer:
            extend(writer, session)
        for previous in (session, None):
            with pytest.raises(Conflict), store.write(["f"]) as writer:
                writer.put_session(replace(session, revision=9), previous)

    def test_writers_with_one_lock_take_turns(self, store, other):
        name = begin(store).id

        def play(database, priority):
            for _ in range(10):
                with database.write(["f"], priority) as writer:
                    extend(writer, writer.session(name))

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(play, [store, store, other, other], ["urgent", "normal", "normal", "bulk"]))
        with store.read() as reader:
            assert [entry.turn for _, entry in reader.history(reader.session(name).head)] == [*range(40, -1, -1)]

    def test_session_ids_are_never_given_twice(self, store, other):
        first = begin(store)
        with store.write(["f"]) as writer:
            writer.delete_session(first.id)
            writer.schedule_erasure("f")
        store.erase()
        together = threading.Barrier(2)

        def start(database, family):
            together.wait()
            return [begin(database, family).id for _ in range(5)]

        with ThreadPoolExecutor(2) as pool:
            names = [first.id, *(name for found in pool.map(start, [store, other], "gh") for name in found)]
        assert len(set(names)) == 11
        assert all(re.fullmatch("s[0-9]+", name) for name in names)

    def test_a_long_history_follows_its_own_branch(self, store):
        session = begin(store, turns=700)
        ids = log_ids(store, session)
        with store.write(["f"]) as writer:
            branch = writer.append("f", ids[300], Entry("story", session.game, 0, 401))
        assert ids == sorted(set(ids), reverse=True)
        assert len(ids) == 701
        assert log_ids(store, replace(session, head=branch)) == [branch, *ids[300:]]
        assert branch > ids[0]
        with store.read() as reader:
            assert [number for number, _ in reader.history(session.head, after=ids[9])] == ids[:9]

    def test_equal_blobs_are_stored_once(self, store):
        one, two = begin(store, "f"), begin(store, "g")
        with store.read() as reader:
            assert one.game == two.game
            assert (reader.blob(one.game), reader.blob_digest(one.game)) == (
                b"rules",
                hashlib.sha256(b"rules").digest(),
            )

    def test_lists_are_paged_and_filtered(self, store):
        made = [begin(store, "fg"[n % 2], name="xy"[n // 3], updated=f"day {n}") for n in range(5)]
        with store.write(["f", "g"]) as writer:
            for session in made:
                writer.put_save(session.id, Save(session.id, session, 0, "now"))
            writer.delete_save(made[0].id)
        with store.read() as reader:
            assert [reader.sessions(offset, 2) for offset in (0, 2, 4, 6)] == [made[:2:-1], made[2:0:-1], made[:1], []]
            assert (reader.sessions(1, 9, "x"), reader.family("g")) == (made[1::-1], made[1::2])
            assert [save.session for save in reader.saves(1, 2)] == made[3:1:-1]
            assert [save.session for save in reader.saves(0, 9, "x")] == made[2:0:-1]
            assert list(reader.family_saves("f")) == [made[2].id, made[4].id]
            assert (reader.save(made[0].id), reader.save(made[1].id).session) == (None, made[1])

    def test_a_whole_snapshot_replaces_the_earlier_ones(self, store):
        session = begin(store, turns=3)
        last, third, second, first = log_ids(store, session)
        chain = [Snapshot(first, b"a"), Snapshot(second, b"b", whole=False), Snapshot(third, b"c", whole=False)]
        with store.write(["f"]) as writer:
            for snapshot in chain:
                writer.put_snapshot(session.id, snapshot)
            assert writer.snapshot_entries(session.id) == [first, second, third]
            assert writer.snapshots(session.id, second) == chain[:2]
            writer.put_snapshot(session.id, Snapshot(last, b"d"))
            assert writer.snapshots(session.id, last) == [Snapshot(last, b"d")]

    def test_meta_events_and_replies_keep_their_order(self, store):
        session = begin(store)
        metas = [Meta(str(n), n, {}, "host") for n in range(3)]
        answers = [Reply("{}", "played", {"n": n, "text": "".join(map(str, range(500)))}) for n in range(3)]
        with store.write(["f"]) as writer:
            for meta, reply, role in zip(metas, answers, ["gm", "host", "gm"], strict=True):
                writer.add_meta("f", meta)
                writer.add_reply(session.id, role, "r1", reply, session.id)
        with store.read() as reader:
            assert (reader.next_meta("f"), reader.metas("f", 1), reader.next_meta("g")) == (3, metas[1:], 0)
            assert (reader.replies(session.id, "gm", "r1"), reader.replies("", "gm", "r1")) == (answers[::2], [])

    def test_a_feed_has_its_own_projections_and_terms(self, store):
        session, stranger = begin(store, turns=3), begin(store, "g")
        ids = log_ids(store, session)
        own = {ids[0]: Projection(b'{"a":1}', "mill 沈清荷 §or"), ids[2]: Projection(), ids[3]: Projection(ends=True)}
        with store.write(["f", "g"]) as writer:
            writer.put_projections("f", "ann", own)
            writer.put_projections("f", "ann", {ids[0]: Projection(b"{}", "again"), stranger.head + 9: Projection()})
            writer.put_projections("f", "bo", {ids[1]: Projection(b"{}", "mill poison")})
            writer.put_projections("g", "ann", {stranger.head: Projection(b"{}", "mill cellar")})
        with store.read() as reader:
            statuses = ["shown", "missing", "empty", "ends"]
            assert list(reader.feed("f", "ann", session.head)) == list(zip(ids, statuses, strict=True))
            assert list(islice(reader.feed("f", "cy", session.head), 1)) == [(ids[0], "missing")]
            assert reader.projection("f", "ann", ids[0]) == {"a": 1}
            assert (set(reader.feed_terms("f", "ann")), reader.feed_terms("f", "cy")) == ({"mill", "沈清荷", "§or"}, [])
            found = reader.feed_matches("f", "ann", ["mill", "沈清荷", "§or", "poison", "mil"])
            assert found == {"mill": ids[:1], "沈清荷": ids[:1], "§or": ids[:1], "poison": [], "mil": []}

    def test_exchanges_and_documents_can_be_replaced(self, store):
        session = begin(store)
        with store.write(["f"]) as writer:
            for exchange in (Exchange("bo", "Hm."), Exchange("ann", "Hi."), Exchange("bo", "Hm.", narration="Rain.")):
                writer.put_exchange(session.head, exchange)
            for name, data in (("a", b"1"), ("b", b"2"), ("a", b"3"), ("b", None)):
                writer.put_document("f", name, data)
        with store.read() as reader:
            assert reader.exchanges(session.head) == [Exchange("ann", "Hi."), Exchange("bo", "Hm.", narration="Rain.")]
            assert [reader.document(*key) for key in ("fa", "fb", "ga")] == [b"3", None, None]

    def test_erasure_takes_only_what_nothing_can_reach(self, store):
        start, stranger = begin(store, turns=1), begin(store, "g")
        with store.write(["f"]) as writer:
            writer.put_save("slot", Save("slot", start, 0, "now"))
            session = extend(writer, start)
            for head, word in ((start.head, "kept"), (session.head, "gone")):
                writer.put_projections("f", "ann", {head: Projection(b"{}", f"both {word}")})
                writer.put_exchange(head, Exchange("ann", word))
            writer.put_snapshot(session.id, Snapshot(session.head, b"state"))
            writer.add_reply("", "gm", "r", Reply("{}", "did", {}), session.id)
            writer.add_meta("f", Meta("t", 0, {}, "host"))
            writer.put_document("f", "own", b"x", session.id)
            writer.put_document("f", "shared", b"y")
            writer.delete_session(session.id)
            writer.schedule_erasure("f")
        store.erase()
        with store.read() as reader:
            assert reader.feed_matches("f", "ann", reader.feed_terms("f", "ann")) == {
                "both": [start.head],
                "kept": [start.head],
            }
            assert (reader.exchanges(session.head), reader.exchanges(start.head)) == ([], [Exchange("ann", "kept")])
            assert reader.snapshot_entries(session.id) == reader.replies("", "gm", "r") == []
            assert (reader.document("f", "own"), reader.document("f", "shared")) == (None, b"y")
            assert (reader.next_meta("f"), len(log_ids(store, start))) == (1, 2)
        with pytest.raises(Conflict), store.write(["f"]) as writer:
            writer.append("f", session.head, Entry("story", session.game, 0, 0))
        with pytest.raises(Conflict), store.write(["f"]) as writer:
            writer.put_session(session, None)
        with store.write(["f"]) as writer:
            writer.delete_save("slot")
            writer.schedule_erasure("f")
        store.erase()
        with store.read() as reader:
            assert (reader.next_meta("f"), reader.document("f", "shared"), reader.feed_terms("f", "ann")) == (
                0,
                None,
                [],
            )
            assert (reader.blob(stranger.game), reader.problems()) == (b"rules", [])

    def test_a_document_is_read_with_its_session(self, store, other):
        session = begin(store)
        with store.write(["f"]) as writer:
            writer.put_document("", "own", b"1", session.id)
            writer.put_document("", "shared", b"2")
            session = extend(writer, session)
        found = [other.document_with_session(*key) for key in (("", "own"), ("", "shared"), ("f", "own"))]
        assert found == [(b"1", session), None, None]
        with store.write(["f"]) as writer:
            writer.delete_session(session.id)
        assert other.document_with_session("", "own") is None

    def test_a_writer_reads_whatever_it_has_written(self, store):
        session = begin(store)
        with store.write(["f"]) as writer:
            for word in ("one", "two"):
                session = extend(writer, session)
                for text in (word, "ignored"):
                    writer.put_projections("f", "ann", {session.head: Projection(b"{}", text)})
                    writer.put_exchange(session.head, Exchange("ann", text))
                writer.add_meta("f", Meta("t", 0, {}, "host"))
                writer.add_reply("", "gm", word, reply := Reply("{}", word, {}), session.id)
                assert writer.feed_matches("f", "ann", [word]) == {word: [session.head]}
                writer.put_projections("f", "ann", {session.head: Projection(b"{}", "ignored")})
                assert (writer.session(session.id), writer.replies("", "gm", word)) == (session, [reply])
                assert writer.exchanges(session.head) == [Exchange("ann", "ignored")]
            assert (writer.feed_terms("f", "ann"), writer.next_meta("f")) == (["one", "two"], 2)

    def test_documents_are_listed_by_prefix(self, store):
        names = ["t", "t/", "t/%", "t/B", "t/a", "t/\U0010ffff", "t0"]
        with store.write(["f"]) as writer:
            for name in reversed(names):
                writer.put_document("", name, name.encode())
            writer.put_document("f", "t/other", b"")
        with store.read() as reader:
            assert list(reader.documents("", "t/").items()) == [(name, name.encode()) for name in names[1:-1]]
            assert (list(reader.documents("", "t/%")), list(reader.documents("", ""))) == (["t/%"], names)

    def test_a_lease_has_one_holder_until_it_is_released_or_expires(self, store, other):
        def lease(database, *terms):
            with database.write([]) as writer:
                return writer.lease(*terms)

        assert [lease(store, "a/1", "ann", 600), lease(other, "a/1", "bo", 600)] == [True, False]
        assert [lease(other, "a/1", "bo", 0), lease(other, "a/1", "ann", 600)] == [False, True]
        assert [lease(store, "b/1", "ann", 600), lease(store, "a/2", "ann", 1e-6)] == [True, True]
        with other.read() as reader:
            assert reader.leases("a/") == {"a/1": "ann"}
        assert [lease(store, "a/1", "ann", 0), lease(other, "a/1", "bo", 9), lease(other, "a/2", "bo", 9)] == [True] * 3
        with ThreadPoolExecutor(4) as pool:
            assert sum(pool.map(lease, [store, other] * 4, "c" * 8, "abcdefgh", [600] * 8)) == 1

    def test_listeners_hear_what_any_process_commits_and_nothing_else(self, store, other):
        announce(store, "before")
        with hearing(store) as until, hearing(other) as until_there:
            session = begin(store)
            assert until(stored := f"{session.id} -1") == until_there(stored) == [stored]
            with suppress(KeyError), other.write(["f"]) as writer:
                writer.announce("rolled back")
                raise KeyError
            with other.write(["f"]) as writer:
                writer.delete_session(session.id)
                writer.announce(odd := "\0'\\" + "😀" * 997)
            assert until(odd) == until_there(odd) == [session.id, odd]

    def test_a_listener_reads_what_it_was_told_of_and_outlives_its_own_failure(self, store, other, caplog):
        session, seen = begin(store), queue.SimpleQueue()

        def read(topics):
            with store.read() as reader:
                seen.put(reader.session(topics[0].split()[0]))
            raise KeyError

        with store.listen(read):
            for database in (store, other, store):
                with database.write(["f"]) as writer:
                    session = extend(writer, session)
                assert seen.get(timeout=30) == session
        assert len(caplog.records) == 3

    def test_a_closed_store_opens_again(self, store):
        session = begin(store)
        store.close()
        assert log_ids(store, session) == [session.head]
