"""Bit-parallel random simulation, for slices whose state has no numbers: thousands of plays advance together.

Each rule is a circuit, and each bit of a signal, a lane, is one play. This yields far more samples than the runtime
does in the same time, which matters where the interesting states are many steps deep.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.circuits import FALSE, TRUE, Circuit, Gate, NotFinite, OneHot, propagate
from lorelaw.compiler.prover.infer.finite_induction import is_scheduled
from lorelaw.compiler.prover.infer.slicing import Slice
from lorelaw.compiler.prover.infer.start_sampling import StartSampler
from lorelaw.compiler.prover.infer.templates import Positions, Sort, Template, placeholder
from lorelaw.compiler.prover.infer.truth_table import Mask, TruthTable
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.prover.symbolic.state import Keys
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.state import State

_LANES = 2048
_ALL_LANES = (1 << _LANES) - 1
_SNAPSHOTS = 16
_ROUNDS = 48
"""How often each rule is attempted in one run."""
_MUTATION_ROUNDS = 24


class _Register(NamedTuple):
    """The `part`th term of the value in one row of a place. An optional has two: its presence, and what it holds."""

    place: str
    keys: Keys
    part: int
    wires: OneHot


class _Choice(NamedTuple):
    """An input of a rule. `guard` depends on no later input, and needs `guard_gates`; the rule needs `gates`."""

    wires: OneHot
    guard: int
    guard_gates: Sequence[Gate]
    gates: Sequence[Gate]


class _Transition(NamedTuple):
    """A rule as a circuit. `gates` depend on no input. If it `happens`, each register takes its new value."""

    gates: Sequence[Gate]
    choices: Sequence[_Choice]
    happens: int
    writes: Sequence[tuple[OneHot, OneHot]]


class ParallelSimulator:
    """Raises `NotFinite` if the rules of a slice read or draw a number or a text."""

    def __init__(
        self, context: CheckContext, part: Slice, facts: Sequence[Goal], starts: StartSampler, budget: Budget
    ) -> None:
        game = context.game
        self._budget = budget
        self._random = Random(0)
        self._circuit = circuit = Circuit()
        self._universe = universe = Universe(game, starts.sizes)
        self._state = state = universe.unknown_state()
        self._leaves: dict[tuple[Template, Positions], tuple[int, list[Gate]]] = {}
        rules = [*part.rules, *(each for each in game.rules.reactions if each not in part.rules)]
        conditions = [each for each in starts.conditions if game.reads(each) & starts.free]
        read = part.places.union(*map(game.effects.reads, [*rules, *conditions]), *map(game.look_reads, game.kinds))
        self._keys: dict[str, list[ir.Type]] = {kind: [ir.KindType(kind)] for kind in game.kinds}
        for slot in (slot for slot in game.rules.slots if slot.name in read):
            if all(universe.sort(each).values for each in (slot.type, *(key.type for key in slot.keys))):
                self._keys[slot.name] = [key.type for key in slot.keys]
            elif slot.name in part.places and slot.type != ir.TEXT:
                raise NotFinite
        self._registers = [
            _Register(place, keys, index, circuit.encode(term))
            for place, types in self._keys.items()
            for keys in product(*map(universe.values, types))
            for index, term in enumerate(v.parts(state.read(place, keys)))
        ]
        self._mutable: list[tuple[list[_Register], int, list[Gate]]] = []
        wires = [(game.reads(each), circuit.wire(Evaluator(universe, state).term(each))) for each in conditions]
        for place in (place for place in self._keys if place in starts.free and place in game.slots):
            formed = circuit.wire(universe.well_formed(state, [place]))
            allowed = circuit.conjunction([formed, *(wire for reads, wire in wires if place in reads)])
            self._mutable.append(
                ([it for it in self._registers if it.place == place], allowed, circuit.cone([allowed]))
            )
        self._transitions = [self._compile(Run(universe, rule, state), facts) for rule in rules]
        budget.spend(6 * circuit.wires)

    def run(self, starts: Sequence[State]) -> TruthTable:
        """Snapshots of random plays from some starting worlds and from variations of them."""
        signals = [0] * self._circuit.wires
        signals[TRUE] = _ALL_LANES
        self._load(signals, starts)
        for _, mutable in product(range(_MUTATION_ROUNDS), self._mutable):
            self._mutate(signals, *mutable)
        # Swarm testing: in each lane, each rule is frequent, occasional or rare.
        plans = [(each, self._lanes(1), self._lanes(1)) for each in self._transitions]
        attempts = [each for _ in range(_ROUNDS) for each in self._random.sample(plans, len(plans))]
        snapshots: dict[int, list[bytes]] = {wire: [] for each in self._registers for wire in each.wires.values()}
        done = 0
        for number in range(1, _SNAPSHOTS + 1):
            # Early states differ the most, so the snapshots grow further apart.
            due = max(done + 1, len(attempts) * number**2 // _SNAPSHOTS**2)
            for transition, frequent, occasional in attempts[done:due]:
                self._step(signals, transition, frequent | occasional & self._lanes(2) | self._lanes(5))
            done = due
            for wire, taken in snapshots.items():
                taken.append(signals[wire].to_bytes(_LANES // 8, "little"))
        joined = {wire: int.from_bytes(b"".join(taken), "little") for wire, taken in snapshots.items()}
        return _Snapshots(self, joined, self._budget)

    def leaf(self, test: Template, positions: Positions) -> tuple[int, list[Gate]]:
        """The wire of a condition about some entities, and the gates that it needs."""
        if (test, positions) not in self._leaves:
            values = (self._universe.values(sort)[index] for sort, index in zip(test.sorts, positions, strict=True))
            env = {placeholder(index).name: value for index, value in enumerate(values)}
            wire = self._circuit.wire(Evaluator(self._universe, self._state).term(test.expr, env))
            self._leaves[test, positions] = wire, self._circuit.cone([wire])
            self._budget.spend(30 + 15 * len(self._leaves[test, positions][1]))
        return self._leaves[test, positions]

    def existence(self, sort: Sort) -> list[int]:
        """For each value of a sort, the wire that says whether it exists."""
        values = self._universe.values(sort)
        if isinstance(sort, ir.IntType):
            return [TRUE] * len(values)
        return [self._circuit.wire(self._state.exists(sort.name, each)) for each in values]

    def _compile(self, run: Run, facts: Sequence[Goal]) -> _Transition:
        circuit = self._circuit
        happens = circuit.wire(t.both(is_scheduled(run, facts), run.happens))
        after = (
            (each.wires, circuit.encode(v.parts(run.after.read(each.place, each.keys))[each.part]))
            for each in self._registers
        )
        writes = [(old, new) for old, new in after if old != new]
        gates = circuit.cone([happens, *(wire for _, new in writes for wire in new.values())])
        stored = {wire for each in self._registers for wire in each.wires.values()}
        inputs = [wires for wires in circuit.inputs.values() if stored.isdisjoint(wires.values())]
        needs = {wire & ~1: 1 << index for index, wires in enumerate(inputs) for wire in wires.values()}
        for wire, one, other in gates:
            needs[wire] = needs.get(one & ~1, 0) | needs.get(other & ~1, 0)
        guards = {wire: needs.get(wire & ~1, 0) for wire in circuit.conjuncts(happens)}
        written = [needs.get(wire & ~1, 0) for _, new in writes for wire in new.values()]
        choices, chosen = [], 0
        for bit in _input_order(guards.values(), written):
            chosen |= bit
            own = {wire for wire, used in needs.items() if used & bit and not used & ~chosen}
            guard = circuit.conjunction(wire for wire in guards if wire & ~1 in own)
            guard_gates = [gate for gate in circuit.cone([guard]) if gate[0] in own or gate[0] not in needs]
            choices.append(_Choice(inputs[bit.bit_length() - 1], guard, guard_gates, [g for g in gates if g[0] in own]))
        return _Transition([gate for gate in gates if not needs[gate[0]]], choices, happens, writes)

    def _step(self, signals: list[int], transition: _Transition, lanes: int) -> None:
        """Attempts a rule in some lanes. Each input is drawn among the values that pass the guards so far."""
        propagate(transition.gates, signals)
        work = len(transition.gates) + 6 * len(transition.writes)
        for wires, guard, guard_gates, gates in transition.choices:
            passing = {}
            for number in wires:
                signals_for = {wire: _ALL_LANES if each == number else 0 for each, wire in wires.items()}
                _assign(signals, signals_for)
                propagate(guard_gates, signals)
                passing[wires[number]] = signals[guard]
            _assign(signals, self._pick(passing))
            propagate(gates, signals)
            work += len(wires) * (len(guard_gates) + 60) + len(gates)
        lanes &= signals[transition.happens]
        others = _ALL_LANES ^ lanes
        updates = {
            wire: signals[new.get(number, FALSE)] & lanes | signals[wire] & others
            for old, new in transition.writes
            for number, wire in old.items()
        }
        _assign(signals, updates)
        self._budget.spend(work // 4)

    def _pick(self, options: Mapping[int, int]) -> dict[int, int]:
        """Gives each lane to one wire at random, and to one whose mask in `options` has the lane if there is any."""
        picked, left = dict.fromkeys(options, 0), _ALL_LANES
        for rarity in (2, 1, 0):
            for wire in self._random.sample(list(options), len(options)):
                taken = options[wire] & left & self._lanes(rarity)
                picked[wire], left = picked[wire] | taken, left ^ taken
        picked[next(iter(picked))] |= left
        return picked

    def _lanes(self, rarity: int) -> int:
        """A random mask with each lane at a chance of one in `2**rarity`."""
        lanes = _ALL_LANES
        for _ in range(rarity):
            lanes &= self._random.getrandbits(_LANES)
        return lanes

    def _load(self, signals: list[int], starts: Sequence[State]) -> None:
        shares = [sum(1 << lane for lane in range(index, _LANES, len(starts))) for index in range(len(starts))]
        game = self._universe.game
        for place, keys, part, wires in self._registers:
            type_ = game.slots[place].type if place in game.slots else ir.BOOL
            row = tuple(str(self._names(it)[key.number or 0]) for it, key in zip(self._keys[place], keys, strict=True))
            masks, names = dict.fromkeys(wires.values(), 0), self._names(type_)
            for start, share in zip(starts, shares, strict=True):
                value = start.get(place, row)
                if isinstance(type_, ir.OptionalType) and not part:
                    masks[wires[value is not None]] |= share
                else:
                    masks[wires[names.index(value) if value in names else 0]] |= share
            _assign(signals, masks)
        self._budget.spend(len(self._registers) * len(starts))

    def _names(self, type_: ir.Type) -> Sequence[ir.Scalar]:
        match plain(type_):
            case ir.KindType(name):
                return self._universe.ids[name]
            case ir.EnumType(name):
                return self._universe.game.enums[name].members
            case _:
                return (False, True)

    def _mutate(self, signals: list[int], registers: Sequence[_Register], allowed: int, gates: Sequence[Gate]) -> None:
        """Changes about one row of a slot in each lane, and keeps the change where the world may still start."""
        old = {wire: signals[wire] for each in registers for wire in each.wires.values()}
        for register in registers:
            lanes = self._lanes((len(registers) - 1).bit_length() - 1) & _MUTATED_LANES
            new = self._pick(dict.fromkeys(register.wires.values(), _ALL_LANES))
            _assign(signals, {wire: mask & lanes | old[wire] & ~lanes for wire, mask in new.items()})
        propagate(gates, signals)
        kept = signals[allowed]
        _assign(signals, {wire: signals[wire] & kept | mask & ~kept for wire, mask in old.items()})
        self._budget.spend(25 * len(registers) + len(gates) // 4)


_MUTATED_LANES = _ALL_LANES >> _LANES // 4
"""The other lanes keep their starting worlds as they were given."""


class _Snapshots(TruthTable):
    def __init__(self, simulator: ParallelSimulator, signals: dict[int, int], budget: Budget) -> None:
        super().__init__(budget, (1 << _LANES * _SNAPSHOTS) - 1)
        self._simulator = simulator
        self._signals = {FALSE: 0, TRUE: self.everywhere}
        for wire, signal in signals.items():
            self._signals |= {wire: signal, wire ^ 1: signal ^ self.everywhere}
        self._present: dict[Sort, list[int]] = {}

    def present(self, sort: Sort) -> Sequence[int]:
        if sort not in self._present:
            self._present[sort] = [self._signals[wire] for wire in self._simulator.existence(sort)]
        return self._present[sort]

    def _leaf(self, test: Template) -> Mask:
        def mask(positions: Positions) -> int:
            wire, gates = self._simulator.leaf(test, positions)
            signals = ChainMap({}, self._signals)
            self._budget.spend(3 + 4 * len(gates))
            try:
                propagate(gates, signals)
                return signals[wire]
            except KeyError:  # It reads a place that was not simulated.
                raise NotFinite from None

        return mask


def _assign(signals: list[int], masks: Mapping[int, int]) -> None:
    for wire, mask in masks.items():
        signals[wire], signals[wire ^ 1] = mask, mask ^ _ALL_LANES


def _input_order(guards: Iterable[int], others: Iterable[int]) -> Iterator[int]:
    """The bit of each input in some sets, in an order that lets guards be tested early."""
    chosen = 0
    for sets in (dict.fromkeys(guards), dict.fromkeys(others)):
        while missing := [each & ~chosen for each in sets if each & ~chosen]:
            fewest = min(missing, key=lambda each: (each.bit_count(), each))
            chosen |= fewest & -fewest
            yield fewest & -fewest
