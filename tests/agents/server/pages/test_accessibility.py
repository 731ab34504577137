"""Every page, in both themes and languages: axe-core finds no fault, nothing overflows, and Pause can be tapped."""

import pytest
from playwright.sync_api import expect

from tests.agents.server.pages.phone import LONG, link
from tests.agents.server.support import HOST
from tests.agents.support import ROOT
from tests.needs import missing

pytestmark = LONG

AXE = ROOT / "tools/pages/node_modules/axe-core/axe.min.js"
FAULTS = """async () => {
  const found = (await axe.run()).violations.map(it => `${it.id}: ${it.nodes[0].html}`);
  for (const it of document.querySelectorAll("main, header, #reading, .sheet-body")) {
    if (it.scrollWidth > it.clientWidth) found.push(`overflows: ${it.id || it.className}`);
  }
  for (const it of document.querySelectorAll("button:not(h2 button), .button, .option, summary, select")) {
    const box = it.getBoundingClientRect();
    if (box.width && Math.min(box.width, box.height) < 43.5) found.push(`small: ${it.outerHTML}`);
  }
  const pause = document.querySelector("#pause:not([hidden])"), box = pause?.getBoundingClientRect();
  if (pause && !pause.contains(document.elementFromPoint(box.x + 20, box.y + 20))) found.push("Pause is covered");
  return found;
}"""


def faults(phone, ready):
    expect(phone.page.locator(ready).first).to_be_visible()
    expect(phone.page.locator("[aria-disabled=true]")).to_have_count(0)
    if not phone.page.evaluate("'axe' in window"):
        phone.page.evaluate(AXE.read_text("utf-8"))
    return phone.page.evaluate(FAULTS)


@pytest.mark.parametrize(("theme", "language"), [("light", "en"), ("dark", "zh")])
def test_no_page_has_a_fault(site, phones, theme, language):
    if not AXE.exists():
        missing("axe-core (npm install --prefix tools/pages)")
    options = {"color_scheme": theme, "locale": language, "viewport": {"width": 320, "height": 640}}
    host = phones(site, f"#{HOST}", **options)
    assert faults(host, ".games") == []
    host.page.locator(".games button").first.tap()
    assert faults(host, "form") == []
    host.page.locator("form > button").tap()
    assert faults(host, "img.code") == []

    table = site.table("sunken_vault", language=language)
    table.ok("neve", "say", text="Wait for me! " + "w" * 200)
    table.ok("neve", "pause")
    assert faults(phones(site, link(table, "public"), **options), ".speech") == []
    for seat, openers in {"bram": ["#menu", "#glance > button", "#moves > *"], "gm": ["#moves > *"]}.items():
        phone = phones(site, link(table, seat), **options)
        assert faults(phone, ".speech") == []
        expect(phone.page.locator("html")).to_have_attribute("lang", {"en": "en", "zh": "zh-Hans"}[language])
        for opener in (it for selector in openers for it in phone.page.locator(selector).all()):
            opener.tap()
            assert faults(phone, ".sheet") == []
            if phone.sheet.locator(".row").count():
                phone.sheet.locator(".row").first.tap()
                assert faults(phone, "main") == []
            phone.page.keyboard.press("Escape")

    phone.page.evaluate("document.querySelector('#words').removeAttribute('aria-label')")
    phone.page.evaluate("document.querySelector('#words').removeAttribute('placeholder')")
    assert [it.partition(":")[0] for it in faults(phone, "#words")] == ["label"]
