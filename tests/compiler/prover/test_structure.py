"""Terms have one structure only if they differ in nothing but the names of their variables."""

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.structure import structure

F, G = (t.Symbol([t.INT, t.INT], t.INT) for _ in range(2))


def built(make):
    x, y, z = (t.variable(t.INT) for _ in range(3))
    return structure([x, y, make(x, y, z)])


MAKERS = [
    lambda x, y, z: t.apply(F, [x, y]),
    lambda x, y, z: t.apply(G, [x, y]),
    lambda x, y, z: t.apply(F, [y, x]),
    lambda x, y, z: t.apply(F, [x, x]),
    lambda x, y, z: t.apply(F, [x, t.integer(0)]),
    lambda x, y, z: t.apply(F, [x, t.integer(1)]),
    lambda x, y, z: t.forall([z], t.at_most(t.apply(F, [x, z]), y)),
    lambda x, y, z: t.exists([z], t.at_most(t.apply(F, [x, z]), y)),
    lambda x, y, z: t.forall([y], t.at_most(t.apply(F, [x, z]), y)),
]


def test_a_term_that_is_built_again_has_the_same_structure():
    assert list(map(built, MAKERS)) == list(map(built, MAKERS))


def test_different_terms_have_different_structures():
    assert len(set(map(built, MAKERS))) == len(MAKERS)
