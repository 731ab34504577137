import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.reports.diagrams import Arrow, Diagram, dot, mermaid
from lorelaw.compiler.reports.secrets import audiences, outlets
from tests.cli_runner import run_cli
from tests.needs import missing

MARKUP = "</style></pre><img src=x onerror=alert(1)><script>alert(1)</script>"

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
MEASURE = """<script>
const all = selector => [...document.querySelectorAll(selector)];
const inside = text => {
  const box = text.getBBox(), frame = text.ownerSVGElement.viewBox.baseVal;
  return box.x >= 0 && box.y >= 0 && box.x + box.width <= frame.width && box.y + box.height <= frame.height;
};
document.title = JSON.stringify({
  planted: all("img, script").length - 1,
  says: document.querySelector("header p").textContent,
  overflows: document.documentElement.scrollWidth > document.documentElement.clientWidth,
  labels: all("svg text").filter(inside).map(text => text.firstChild.textContent),
  anchors: all("nav a").every(link => document.querySelector(link.hash)),
  story: all("#needs-attention tr").map(row => [...row.cells].map(cell => cell.innerText)),
});
</script>"""


@pytest.mark.parametrize("form", ["mermaid", "dot"])
def test_graph(form, snapshot):
    assert run_cli("graph", "masquerade", "--format", form) == (0, snapshot)


@pytest.mark.parametrize("form", [mermaid, dot])
def test_a_graph_of_nothing_says_so(form):
    assert "This game has no machine" in form([])


def test_markup_in_a_label_stays_text():
    diagrams = [Diagram('"]<b>', ("_a_", "\\N&lt;"), (Arrow(0, 1, ('|"`x`',)),))]
    assert re.findall(r'"(.*?)"', mermaid(diagrams)) == [
        "#34;#93;#60;b#62;",
        "#95;a#95;",
        "#92;N#38;lt#59;",
        "#124;#34;#96;x#96;",
    ]
    assert re.findall(r"label=(.*?)\]?$", dot(diagrams), re.MULTILINE) == [
        '"\\"]<b>"',
        '"_a_"',
        '"\\\\N&amp;lt;"',
        '"|\\"`x`"',
    ]


def test_the_report_knows_who_sees_what_and_every_way_out():
    rules = compile_game("masquerade").rules
    seen = {each.name: (each.public, each.condition) for each in audiences(rules)}
    assert (seen["Guest.alias"], seen["Guest.motive"]) == ((True, ""), (False, ""))
    assert seen["knows(who, what)"] == (False, "viewer == who")
    assert [(each.text, each.users) for each in outlets(rules)] == [
        ("uncover Guest.true_name", ("bell",)),
        ("reveal true_name to who", ("arrive",)),
        ("uncover Rumour", ("whisper",)),
        ("reveal what.is_true to actor", ("ponder",)),
        ("reveal It is true: {what.text} to actor", ("ponder",)),
        ("reveal It is false: {what.text} to actor", ("ponder",)),
        ("reveal You cannot tell whether it is true: {what.text} to actor", ("ponder",)),
    ]


@pytest.fixture
def hostile_page(careless):
    text = careless.read_text().replace('"0.1.0"', '"</title>"').split("\n", 1)[1]
    careless.write_text(f'## {MARKUP}\n{text}\nstate motto: Text = "{MARKUP}"\ninvariant same: motto == "{MARKUP}"')
    assert run_cli("report", "bridge", "-o", "page.html")[0] == 0
    return Path("page.html").read_text(encoding="utf-8")


def test_the_page_is_whole_by_itself_and_markup_stays_text(hostile_page):
    assert hostile_page.count(html.escape(MARKUP)) == 2
    assert not re.search(r'<(script|img|link)|href="[^#]|url\(', hostile_page)


def test_the_page_in_a_browser_on_a_narrow_screen(hostile_page, tmp_path):
    if not BROWSER:
        missing("Chromium")
    # Without its content policy, the page has only its escaping to protect it.
    page = tmp_path / "measured.html"
    page.write_text(re.sub(r"<meta http-equiv[^>]*>", "", hostile_page) + MEASURE, encoding="utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --window-size=500,900 --dump-dom"
    flags += " --no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    command = [BROWSER, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", page.as_uri()]
    document = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    assert json.loads(html.unescape(re.search(r"<title>(.*?)</title>", document)[1])) == {
        "planted": 0,
        "says": MARKUP,
        "overflows": False,
        "labels": ["waiting", "paid", "across", "pay_toll", "wave_through"],
        "anchors": True,
        "story": [
            ["Turn", "Step", "Game master sees", "traveller1 sees", "Spectator sees"],
            [
                "1",
                "pay_toll() as traveller1",
                "traveller1.journey: waiting → paid\ntraveller1.coins: 1 → -1\ntill: 0 → 2",
                "traveller1.journey: waiting → paid\ntraveller1.coins: 1 → -1",
                "traveller1.journey: waiting → paid",
            ],
        ],
    }
