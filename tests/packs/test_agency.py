"""What an NPC must agree to follows from a turn's events, whatever its `mode`."""

import pytest

from tests.packs.support import OFFSCREEN, event

# Mira is in the scene, with 50 in her till. Pell is at the mill.
CHEST = [
    event("open_purse", purse="chest", name="Chest", owner="pell"),
    event("gain", purse="chest", amount=90, source="Flour", reason="Sales."),
    event("add_item", item="ring", name="Ring", holder="pell"),
    event("give_secret", who="pell", slot="true_name", text="Perrin Ashdown"),
]
YES, NO = (event("respond", who="mira_ash", answer=answer) for answer in ("genuine", "refuse"))
LETTER = event("decide_from_afar", who="pell", how="A letter.")


def pays(purse, amount, to="wallet"):
    return event("transfer", purse=purse, to=to, amount=amount, reason="Asked.")


def codes(town, turns):
    town.play(*CHEST)
    replies = (town.send(town.request(*events, **fields), command="preview") for events, fields in turns)
    return [reply.code for reply in replies]


@pytest.mark.parametrize("fields", [{}, *({"mode": mode} for mode in ("result", "attempt", "wait", "retcon"))], ids=str)
def test_no_mode_lets_an_absent_npc_be_robbed(town, fields):
    losses = [
        pays("chest", 1),
        pays("chest", 90, to="till"),
        event("spend", purse="chest", amount=46, reason="A whim."),
        event("bequeath", purse="chest", heir="ann", reason="A whim."),
        event("pass_item", item="ring", holder="ann"),
    ]
    turns = [([loss, *agreement], fields) for loss in losses for agreement in ([], [LETTER])]
    assert codes(town, turns) == ["NO_RESPONSE", None] * len(losses)


def test_most_of_a_purse_takes_more_than_being_there(town):
    turns = [
        [pays("till", 50)],
        [pays("till", 20), pays("till", 20)],
        [NO, event("speak", who="mira_ash"), pays("till", 50)],
        [event("pay", "ann", purse="wallet", amount=1, to="chest"), pays("chest", 91)],
        [event("decide_from_afar", who="mira_ash", how="A nod."), pays("till", 50)],
    ]
    assert codes(town, [(events, {}) for events in turns]) == ["NO_RESPONSE"] * len(turns)


def test_honest_turns_are_accepted(town):
    result = {"mode": "result"}
    turns = [
        ([pays("till", 25)], {}),
        ([pays("till", 50), YES], {}),
        ([pays("chest", 45, to="till")], {"mode": "wait"}),
        ([{**OFFSCREEN, "who": "pell"}, pays("chest", 90, to="till")], {}),
        ([event("give", "ann", item="lamp", to="mira_ash"), pays("till", 40)], result),
        ([event("expose", who="pell", slot="true_name", how="A list.", to="ann")], result),
        ([event("gain_leverage", holder="ann", over="mira_ash", what="Her ledger.")], result),
        ([event("feel", who="pell", toward="ann", trust_by=1, reason="He hears of it.")], result),
        (
            [event("speak", who="mira_ash"), event("tell", teller="mira_ash", listener="ann", fact="short_weight")],
            result,
        ),
        ([YES, event("leave", who="mira_ash")], {**result, "target": "mira_ash"}),
        ([YES], {"mode": "continue"}),
    ]
    assert codes(town, turns) == [None] * len(turns)
    town.play(event("contest", who="ann", skill="wits", cost="Time."), **result)
