import pytest

from tests.agents.support import play
from tests.games.support import ok


@pytest.mark.parametrize(("language", "word"), [("en", "wait"), ("zh", "等待")])
def test_an_item_of_the_menu_can_be_chosen_by_name(language, word):
    options = ["--seed", 1, "--language", language]
    shown = play(word, "?", f"/{word}", subject="masquerade", seats=(), options=options)
    assert ok("status", shown.split()[-1])["turn"] == 2
