"""A process whose threads play until it is killed, each in its own session. It prints each reply's revision."""

import os
import sys
import threading
from itertools import count

from lorelaw import Service


def request(session, revision):
    """Every third is a safe word."""
    events = [{"event": "gamble"} if revision % 3 else {"event": "draw_line", "as": "ann", "words": str(revision)}]
    return {"session": session, "request_id": f"r{revision}", "revision": revision, "events": events}


def play(service, session):
    for revision in count(service.status(session=session)["revision"]):
        os.write(1, f"{session} {service.commit(request(session, revision))['revision']}\n".encode())


if __name__ == "__main__":
    shared = Service()
    for name in sys.argv[1:]:
        threading.Thread(target=play, args=(shared, name)).start()
