"""The Python API leaves the program that calls it as it was."""

import subprocess
import sys
import threading

from lorelaw.contracts.resources import deep_recursion
from tests.compiler.prover.test_solver_process import RULES

SCRIPT = """
import decimal, gc, locale, os, signal, sys, threading

def settings():
    stack = threading.stack_size()
    threading.stack_size(stack)  # asking also resets it
    return {
        "recursion": sys.getrecursionlimit(), "stack": stack, "switch": sys.getswitchinterval(),
        "gc": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()), "digits": sys.get_int_max_str_digits(),
        "signals": [signal.getsignal(each) for each in signal.valid_signals()], "environment": dict(os.environ),
        "folder": os.getcwd(), "locale": locale.setlocale(locale.LC_ALL),
        "streams": (sys.stdin, sys.stdout, sys.stderr),
        "hooks": (sys.excepthook, threading.excepthook), "path": [*sys.path],
        "blocked": [name for name, module in sys.modules.items() if module is None],
    }

sys.setrecursionlimit(900)
threading.stack_size(2**20)
before = settings()
import lorelaw
assert len(lorelaw.check(lorelaw.compile_game(sys.argv[1]), cache=False).findings) >= 2
with lorelaw.Service() as service:
    session = service.new(game=sys.argv[1], unproved=True)["session"]
    service.commit(session=session, request_id="r", revision=0, summary="Tick.", events=[{"event": "tick"}])
    try:
        service.view(session="missing")
    except lorelaw.LorelawError:
        print([name for name, value in settings().items() if value != before[name]])
"""


def test_no_setting_is_left_changed(tmp_path):
    (tmp_path / "g.law").write_text(f'game g version "1"\n{RULES}')
    (tmp_path / "g.world.yaml").write_text("state: {clock: 0}")
    done = subprocess.run([sys.executable, "-c", SCRIPT, tmp_path / "g.law"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")


def test_the_limit_stays_raised_until_the_last_thread_has_finished():
    before, entered, release = sys.getrecursionlimit(), threading.Event(), threading.Event()

    @deep_recursion()
    def work():
        entered.set()
        release.wait()

    thread = threading.Thread(target=work)
    with deep_recursion():
        thread.start()
        entered.wait()
    meanwhile = sys.getrecursionlimit()
    release.set()
    thread.join()
    assert meanwhile > before == sys.getrecursionlimit()
