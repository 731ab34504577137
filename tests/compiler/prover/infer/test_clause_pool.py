"""The pool of short clauses, which gives the first candidates in a game with costly steps."""

from lorelaw.compiler.printer import Printer
from lorelaw.compiler.prover.infer.atoms import Vocabulary
from lorelaw.compiler.prover.infer.clause_pool import ClausePool
from lorelaw.compiler.prover.infer.clause_text import as_expression
from lorelaw.compiler.prover.infer.clauses import violation
from lorelaw.compiler.prover.infer.metered_solver import metered_solver
from lorelaw.compiler.prover.infer.pool_filter import PoolFilter
from lorelaw.compiler.prover.infer.pool_literals import pool_literals
from lorelaw.compiler.prover.infer.state_table import StateTable
from tests.compiler.prover.infer.support import sampling

RULES = """machine Phase { idle -> busy -> idle }
    kind P { out: Bool = false  lucky: Bool = false }
    state phase: Phase = idle  state active: P? = none  state steps: Int = 0
    event begin(p: P) by gm { require phase == idle and not p.out else NO "No."  active = p  phase = busy }
    event walk(p: P) by gm { require active == p else NO "No."  steps += 1  if steps == 1000 { p.lucky = true } }
    event finish(p: P) by gm { require active == p else NO "No."  p.out = not p.lucky  active = none  phase = idle }
    initially i: phase == idle and active == none and steps == 0 and no(p in P: p.out or p.lucky)
    invariant c: steps >= 0"""


def test_the_filter_drops_a_coincidence_of_the_samples_and_keeps_what_is_inductive():
    with sampling(RULES) as (context, part, reachable, budget):
        game, samples = context.game, reachable.samples.table
        vocabulary = Vocabulary(game, context.program, part.places, [], part.rules, samples, budget)
        literals = pool_literals(game, part.places, vocabulary, samples)
        pool = ClausePool(literals, samples, StateTable(context.program, budget), budget)

        def texts():
            return {Printer(game.rules).text(as_expression(game, pool.clause(each))) for each in pool.candidates}

        assert "no(p in P: p.lucky)" in texts()
        with metered_solver(context, budget) as z3:
            PoolFilter(context, z3, {"P": 2}, part, pool).run(reachable.starts.conditions, [])
        assert "no(p in P: p.lucky)" not in texts()
        assert {"no(p in P: p.out and p.lucky)", "no(p in P: p.out and active == p)"} <= texts()
        tables = (samples, pool.refuting)
        assert not [it for it in pool.candidates for table in tables if violation(table, pool.clause(it), budget)]
