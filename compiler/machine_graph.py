"""State machines as graphs, and warnings about unused edges and unreachable states."""

from collections.abc import Iterable, Iterator, Sequence

import networkx

from lorelaw.compiler.prover.report import RuleWarning, Transition
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.state import State


def machine_graph(machine: ir.Enum, transitions: Iterable[Transition]) -> "networkx.DiGraph[str]":
    """Its members and edges. Each edge has the `rules` that may take it, in any slot."""
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(machine.members)
    graph.add_edges_from(machine.edges or (), rules=())
    for each in transitions:
        if each.machine == machine.name:
            edge = graph.edges[each.source, each.target]
            edge["rules"] = tuple(dict.fromkeys([*edge["rules"], *each.rules]))
    return graph


def machine_warnings(
    rules: ir.Rules, transitions: Sequence[Transition], worlds: Sequence[State]
) -> Iterator[RuleWarning]:
    """Edges that no rule takes, and states that play cannot reach from a default or from one of `worlds`."""
    for machine in (enum for enum in rules.enums if enum.edges):
        graph = machine_graph(machine, transitions)
        unused = [edge for edge in graph.edges if not graph.edges[edge]["rules"]]
        for source, target in unused:
            message = f"Nothing moves `{machine.name}` from `{source}` to `{target}`."
            yield RuleWarning("unused_edge", message, machine.at, "Add an event that does, or remove the edge.")
        graph.remove_edges_from(unused)
        slots = [slot for slot in rules.slots if plain(slot.type) == ir.EnumType(machine.name)]
        # Without a default, or from `none`, a value can begin as any member.
        if slots and all(slot.default and slot.default.value for slot in slots):
            first = {slot.default.value for slot in slots if slot.default}
            first.update(value for world in worlds for slot in slots for value in world.rows(slot.name).values())
            reached = first.union(*(networkx.descendants(graph, each) for each in first if isinstance(each, str)))
            for member in (member for member in machine.members if member not in reached):
                message = f"Play never reaches `{machine.name}.{member}`, unless a world starts there."
                yield RuleWarning("unreachable_state", message, machine.at, "Add an edge and an event that lead to it.")
