"""Tables, sorted lists and the index of secrets give what a dictionary, a sort and a scan give, in every version."""

from random import Random

import pytest

from lorelaw.agents.service.secrets import text_index
from lorelaw.agents.service.secrets.guarded_text import Secret, secrets_in, texts_of
from lorelaw.agents.service.secrets.quotation import quotations
from lorelaw.agents.service.secrets.wording import spelling, that_may_have, wording
from lorelaw.runtime import sparse_map
from lorelaw.runtime.incremental import sorted_list
from lorelaw.runtime.incremental.sorted_list import SortedList
from lorelaw.runtime.sparse_map import VALUE, SparseMap
from tests.differential.games import seeds
from tests.runtime.game import program_of

SECRETS = """
viewer P
public kind P { guarded alias: Text = "a b" }
guarded state oath(who: P, n: Int in 0..99): Text? = none
"""


def compare_tables(seed):
    random = Random(seed)
    versions = [(SparseMap(0, {}), {})]
    for _ in range(250):
        table, rows = versions[-1] if random.random() < 0.9 else random.choice(versions[-9:])
        count = random.choice([1, 1, 1, 3, 12]) if rows else 3 * sparse_map._COPIED_WHOLE
        writes = {(random.randrange(15), random.randrange(15)): random.randrange(3) for _ in range(count)}
        table, rows = table.updated(writes), {keys: value for keys, value in (rows | writes).items() if value}
        assert table.rows() == rows
        for columns in [(0,), (1, VALUE)]:
            wanted = tuple(random.randrange(3) for _ in columns)
            found = [keys for keys, value in rows.items() if tuple((*keys, value)[at] for at in columns) == wanted]
            assert sorted(table.find(columns, wanted)) == sorted(found)
            assert [table.select(at, columns, wanted) for at in (0, 1)] == [{it[at] for it in found} for at in (0, 1)]
        for other, its_rows in (*versions[-3:], random.choice(versions)):
            differing = sorted(keys for keys in {*rows, *its_rows} if rows.get(keys) != its_rows.get(keys))
            assert table.changed_since(other) == other.changed_since(table) == differing
        some = set(random.sample(sorted(rows), 3))
        assert table.in_row_order(some) == [keys for keys in table.rows() if keys in some]
        versions.append((table, rows))


def compare_lists(seed):
    random = Random(seed)
    plain = {(random.randrange(5000),) for _ in range(sorted_list._CHUNK)}
    quick = SortedList(plain)
    for adding in [60] * 15 + [0] * 50 + [2]:
        removed = set(random.sample(sorted(plain), min(len(plain), 20)))
        added = {(random.randrange(5000),) for _ in range(adding)} - (plain - removed)
        earlier, before = quick, sorted(plain)
        quick, plain = quick.updated(removed, added), plain - removed | added
        assert (list(quick), list(earlier)) == (sorted(plain), before)
        for bound in [(random.randrange(5000),), *random.sample(before, min(len(before), 8))]:
            assert quick.before(bound) == max((item for item in plain if item < bound), default=None)
            assert list(quick.from_(bound)) == sorted(item for item in plain if item >= bound)


def scanned(program, state, text):
    found = {}
    for slot in program.rules.slots:
        for keys, held in texts_of(program, state, slot):
            found.setdefault((slot.name, spelling(held) or held), Secret(held, slot, [])).places.append(keys)
    quoted = (it._replace(quoted=quotations(wording(it.text), wording(text))) for it in found.values())
    return [it for it in quoted if it.quoted]


def whole(secrets):
    return [it for it in secrets if it.is_quoted_whole]


def compare_near_matches(seed):
    """The scan and the inverted index find the same candidates, and with them every long secret that gains a word."""
    random, program = Random(seed), program_of(SECRETS)
    vocabulary = ["".join(random.choices("bdfkop", k=5)) for _ in range(60)] + ["the", "harbour", "ledger"] * 15

    def text():
        return " ".join(random.choices(vocabulary, k=random.randint(1, 9))).title()

    def write():
        return "oath", ("ann", random.randrange(100)), text()

    state, near = program.blank.apply([("P", ("ann",), True), *(write() for _ in range(100))]), 0
    index = text_index.TextIndex.of({"oath": state.tables["oath"]})
    for _ in range(2 * text_index._SCANS_PER_BUILD):
        state = state.apply([write() for _ in range(3)])
        tables = {"oath": state.tables["oath"]}
        index, asked = index.updated(tables), random.choice(list(state.rows("oath").values())).replace(" ", " x ", 1)
        afresh = text_index.TextIndex.of(tables).candidates(wording(asked), names=True)
        assert sorted(index.candidates(wording(asked), names=True)) == sorted(afresh)
        nearly = [it for it in scanned(program, state, asked) if it.text.replace(" ", " x ", 1) == asked]
        long = [it for it in nearly if len({*it.text.split()} - {"The", "Harbour", "Ledger"}) >= 4]
        assert all(it in secrets_in(program, state, asked) for it in long)
        near += len(long)
    assert near > 5
    assert index._words


def compare_secrets(seed):
    random, program = Random(seed), program_of(SECRETS)
    people = ["ann", "bo", "cy"]

    def text(most):
        return "".join(random.choices(["b", "B", "ab", " ", "狐", "!", "é", "aaa"], k=random.randint(0, most)))

    def write():
        if random.random() < 0.1:
            return "P.alias", (random.choice(people),), text(5)
        return "oath", (random.choice(people), random.randrange(100)), text(6)

    state = program.blank.apply([*(("P", (id_,), True) for id_ in people), *(write() for _ in range(300))])
    assert len(state.rows("oath")) > 8 * text_index._TEXTS_PER_LETTER
    for _ in range(40):
        state = state.apply([write() for _ in range(3)])
        if random.random() < 0.3:
            state = state.apply([("oath", random.choice(list(state.rows("oath"))), None)])
        for asked in (text(4), text(6), text(30)):
            assert whole(secrets_in(program, state, asked)) == whole(scanned(program, state, asked))


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("compare", [compare_tables, compare_lists, compare_secrets, compare_near_matches])
def test_every_version_agrees_with_the_plain_structure(compare, seed):
    compare(seed)


def test_the_quick_test_for_a_short_stem_keeps_every_text_that_has_it():
    random = Random(0)
    texts = ["".join(random.choices([*"nNsEe12 '-_é", "ing"], k=random.randint(1, 7))) for _ in range(3000)]
    assert all(that_may_have(word.stem, [text]) for text in texts for word in wording(text).words)
    assert that_may_have("n", ["Fact number 1", "n1", "N."]) == ["n1", "N."]
    assert that_may_have("1", ["Fact 12", "n1"]) == ["n1"]


def only_the_longest_prefix(index, window, prefixes=text_index.TextIndex._prefixes):
    return list(prefixes(index, window))[:1]


@pytest.mark.parametrize(
    ("compare", "owner", "name", "bug"),
    [
        (compare_tables, SparseMap, "_merged_index", lambda table, columns, _: table._indexes[columns]),
        (compare_lists, sorted_list, "_FIRST", sorted_list._LAST),
        (compare_secrets, text_index.TextIndex, "updated", lambda index, _: index),
        (compare_secrets, text_index.TextIndex, "_prefixes", only_the_longest_prefix),
        (compare_near_matches, text_index.TextIndex, "_holds", lambda index, _: False),
    ],
)
def test_a_planted_bug_is_caught(compare, owner, name, bug, monkeypatch):
    monkeypatch.setattr(owner, name, bug)
    with pytest.raises(AssertionError):
        compare(0)
