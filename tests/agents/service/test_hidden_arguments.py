"""No reply to a player, a narrator or the spectator holds an argument or a roll that the rules do not show them."""

import pytest

from tests.agents.service.support import Table, event, lorelaw, ok

RULES = """game ballot version "1"
viewer P
enum Side { left, right }
public kind P { choice: Side = Side.left  pledge: Int = 0  thought: Text = ""  luck: Int = 0 }
public state ballots: Int = 0
public state paused: Bool = false
state omen: Text = ""
on turn_start(sign: Text = "") { omen = sign }
event vote(side: Side, pledge: Int, thought: Text) by player {
  let die = roll 1..1000000
  actor.choice = side  actor.pledge = pledge  actor.thought = thought  actor.luck = die  ballots += 1
}
event rig(who: P, pledge: Int) by gm { who.pledge = pledge }
event mend(who: P, pledge: Int) by admin { who.pledge = pledge }
meta unblockable event pause(thought: Text = "") by player { paused = true  actor.thought = thought }
"""


@pytest.mark.parametrize("reader", [("--role", "player:bo"), ("--role", "narrator:bo"), ("--as", "public")])
def test_games_that_differ_in_hidden_arguments_and_rolls_read_alike(tmp_path, monkeypatch, reader):
    (tmp_path / "ballot.law").write_text(RULES)

    def replies(seed, side, number, text):
        monkeypatch.setenv("LORELAW_HOME", str(tmp_path / text))
        table = Table.new(tmp_path / "ballot.law", world={"entities": {"P": {"ann": {}, "bo": {}}}}, seed=seed)
        vote = event("vote", "ann", side=side, pledge=number, thought=text)
        table.ask("save", "start")
        table.play(vote, role="player:ann", summary=text)
        shown = [table.play(event("rig", who="bo", pledge=number), vote, sign=text, summary=text)]
        table.play(event("mend", who="ann", pledge=number), role="admin", reason=text)
        table.play(vote)
        shown.append(table.play(event("pause", "ann", thought=text)))
        table.undo()
        found = [(reply["receipt"], reply["footer"]) for reply in shown]
        found.append(table.play(event("pause"), role="player:bo", request_id="stop"))
        found.append(table.attempt(event("pause"), event("rig"), role="player:bo").text)
        asked = [["view"], ["log"], ["context", "--depth", "full"], ["status", "--depth", "debug"], ["lookup", "ann"]]
        asked += [["recall", words] for words in ("alpha", "right", "7731", "vote", "ballots")]
        for session in (table.session, ok("load", "start")["session"]):
            answers = [lorelaw(command, session, *words, *reader) for command, *words in asked]
            assert [answer.error for answer in answers] == [None] * len(asked)
            found += [answer.text for answer in answers]
        return found

    assert replies(1, "right", 7731, "alpha") == replies(2, "left", 12, "omega")
