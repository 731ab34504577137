"""What all the members of a group see, such as a party or one branch of it.

A game has a sort of group NAME if it declares `def same_NAME(a, b): Bool` over its viewers.
"""

from collections.abc import Sequence
from typing import TypeVar

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import OLD, State
from lorelaw.runtime.visibility.views import MASKED, Sight, has_view

_Key = TypeVar("_Key")
_PREFIX = "same_"


class GroupSight(Sight):
    """The intersection of its members' sights."""

    def __init__(self, program: Program, state: State, members: Sequence[str]) -> None:
        super().__init__(program, state, members[0])
        self.members = members
        self._sights = [Sight(program, state, member) for member in members]

    def sees_entity(self, kind: str, entity: str) -> bool:
        return all(sight.sees_entity(kind, entity) for sight in self._sights)

    def sees(self, slot: str, keys: Keys = ()) -> bool:
        return all(sight.sees(slot, keys) for sight in self._sights)

    def ids(self, kind: str) -> list[str]:
        return [entity for entity in self._sights[0].ids(kind) if self.sees_entity(kind, entity)]

    def entity(self, kind: str, entity: str) -> dict[str, Json]:
        return _common([sight.entity(kind, entity) for sight in self._sights])

    def places(self, slot: str) -> dict[Keys, Json]:
        return _common([sight.places(slot) for sight in self._sights])


def group_sight(program: Program, state: State, who: str) -> GroupSight | None:
    """The group that `who` names: `NAME:ID` for the group of that viewer, or the id of an entity that is a group."""
    tests, viewer = _group_tests(program), program.rules.viewer
    if viewer is None or has_view(program, state, who):
        return None
    name, colon, entity = who.partition(":")
    members = _members_of_entity(program, state, [name] if colon else [*tests], entity if colon else who)
    if colon and name not in tests:
        if not tests:
            return None
        raise _not_found(f"This game has no sort of group `{printable(name)}`.", nearest(name, tests, "sorts"))
    if members is None and colon:
        everyone = state.ids(viewer.kind)
        if entity not in everyone:
            raise _not_found(f"There is no `{printable(entity)}`.", nearest(entity, everyone, "ids"))
        test, (first, second) = program.compile(tests[name].body), tests[name].params
        members = [it for it in everyone if test(state, {OLD: state, first.name: entity, second.name: it})]
    if members == []:
        raise _not_found(f"The group `{printable(who)}` has no members.", "Give a viewer's id for their own view.")
    return GroupSight(program, state, members) if members else None


def _group_tests(program: Program) -> dict[str, ir.Def]:
    viewer = program.rules.viewer
    pair = [ir.KindType(viewer.kind)] * 2 if viewer else None
    return {
        name.removeprefix(_PREFIX): it
        for name, it in program.defs.items()
        if name.startswith(_PREFIX) and it.type == ir.BOOL and [param.type for param in it.params] == pair
    }


def _members_of_entity(program: Program, state: State, sorts: Sequence[str], entity: str) -> list[str] | None:
    """The viewers whose field refers to `entity`, if its kind is named after one of these sorts of group."""
    assert program.rules.viewer is not None
    viewer = program.rules.viewer.kind
    for slot in program.fields[viewer]:
        if (kind := kind_of(slot.type)) and kind.lower() in sorts and state.exists(kind, entity):
            return [it for it in state.ids(viewer) if state.get(slot.name, (it,)) == entity]
    return None


def _common(views: Sequence[dict[_Key, Json]]) -> dict[_Key, Json]:
    """The places that all have. Values differ only where one of them is masked."""
    first, *others = views
    shared = (key for key in first if all(key in other for other in others))
    return {key: first[key] if all(other[key] == first[key] for other in others) else MASKED for key in shared}


def _not_found(message: str, hint: str) -> LorelawError:
    return LorelawError("NOT_FOUND", message, path="as", hint=hint)
