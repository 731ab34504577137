"""When the bots at a table move: once after each turn of a person's that they saw, and for as long as no person can."""

from lorelaw.agents.play import bots
from lorelaw.agents.play.seating import MOST_BOT_MOVES, Seating
from lorelaw.agents.server.publishing import Update
from lorelaw.agents.server.records import TableRecord
from lorelaw.agents.server.tables import Tables


def move(tables: Tables, record: TableRecord) -> None:
    """Plays one bot's move, or notes that none is due."""
    client, seats = tables.client(record), record.bots
    seating = Seating(client, record.people, with_bots=True)
    start = record.bot_moves % max(len(seats), 1)
    in_turn = [*seats[start:], *seats[:start]] if record.bot_moves < MOST_BOT_MOVES else []
    if any(map(seating.can_move, record.people)):
        tries = [(seat, False) for seat in in_turn if record.seats[seat].owed]
    else:
        tries = [(seat, reluctantly) for reluctantly in (False, True) for seat in in_turn]
    moved = any(bots.play_move(client, seat, record.seed, reluctantly=it) for seat, it in tries)

    def rest(update: Update) -> None:
        if not moved and update.record.version == record.version and update.record.revision == record.revision:
            update.record.bots_due = False
            for seat in seats:
                update.record.seats[seat].owed = False

    tables.update(record.id, rest)
