"""One web page about a game, which needs no script and no other file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from lorelaw.compiler.printer import Printer
from lorelaw.compiler.prover.report import Finding, Report
from lorelaw.compiler.reports.diagrams import machine_diagrams
from lorelaw.compiler.reports.drawing import draw
from lorelaw.compiler.reports.markup import Content, table, tag
from lorelaw.compiler.reports.secrets import audiences, outlets
from lorelaw.compiler.reports.storyboard import storyboard
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.visibility.views import GM, PUBLIC

_VIEWERS = {GM: "Game master", PUBLIC: "Spectator"}
_FAMILIES = {
    "secrecy": "Leaks no secret, beyond what it declares",
    "fires": "Can happen",
    "unblockable": "Can never be refused",
    "range": "Stays within its range",
    "machine": "Moves only along its edges",
    "world": "May start",
}
_BUILT_IN = {"start": "Some world may start.", "settles": "Reactions always come to rest."}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_Rows = Iterable[list[Content]]


def page(rules: ir.Rules, report: Report) -> str:
    program = Program(rules)
    sections = {
        "Needs attention": [*_problems(program, report)],
        "Promises": [*_promises(rules, report)],
        "Stories": [*_possibilities(program, report)],
        "Machines": [_figure(each.title, draw(each)) for each in machine_diagrams(rules, report)],
        "Who can see what": [_audiences(rules)] if rules.kinds or rules.slots else [],
        "How secrets get out": [*_outlets(rules)],
    }
    shown = [(title, title.lower().replace(" ", "-"), content) for title, content in sections.items() if content]
    counts = Counter(finding.verdict for finding in report.findings)
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", f"{rules.name} {rules.version}"),
        tag("style", files(__package__).joinpath("page.css").read_text(encoding="utf-8")),
    )
    header = tag(
        "header",
        tag("h1", rules.name, " ", tag("small", rules.version)),
        tag("p", rules.doc),
        tag("p", (tag("span", f"{count} {verdict}", class_=f"badge {verdict}") for verdict, count in counts.items())),
        tag("nav", (tag("a", title, href=f"#{anchor}") for title, anchor, _ in shown)),
    )
    main = tag("main", (tag("section", tag("h2", title), content, id=anchor) for title, anchor, content in shown))
    document = tag("html", head, tag("body", header, main), lang="en")
    return f"<!doctype html>\n{tostring(document, encoding='unicode', method='html')}\n"


def _badge(verdict: str) -> Element:
    return tag("span", verdict, class_=f"badge {verdict}")


def _place(at: ir.Span) -> Element:
    return tag("span", f"{at.file}:{at.line}", class_="place")


def _figure(title: str, drawing: Element) -> Element:
    return tag("figure", tag("figcaption", title), tag("div", drawing, class_="scroll"))


def _problems(program: Program, report: Report) -> Iterator[Element]:
    for each in (finding for finding in report.findings if finding.verdict != "proved"):
        shown: Content = _story(program, each) if each.story else [tag("pre", "\n".join(each.told))] * bool(each.told)
        heading = tag("h3", _badge(each.verdict), tag("code", each.id), _place(each.at))
        yield tag("article", heading, tag("p", _prose(each.message)), shown, tag("p", _prose(each.help)))
    for warning in report.warnings:
        heading = tag("h3", _badge("warning"), tag("code", warning.code), _place(warning.at))
        yield tag("article", heading, tag("p", _prose(f"{warning.message} {warning.help}")))


def _prose(text: str) -> Content:
    """Text in which backticks mark code."""
    return [tag("code", part) if index % 2 else part for index, part in enumerate(text.split("`"))]


def _promises(rules: ir.Rules, report: Report) -> Iterator[Element]:
    claims = {claim.id: claim for claim in rules.claims if claim.form != "initially"}

    def meaning(finding: Finding) -> Content:
        claim = claims.get(finding.id)
        if claim is None:
            return _BUILT_IN[finding.id]
        on = ", ".join(dict.fromkeys(name.partition("#")[0] for name in claim.on))
        form = f"{claim.form} on {on}" if on else claim.form
        return [tag("div", _prose(claim.doc)), tag("code", f"{form}: {Printer(rules).text(claim.test)}")]

    yield tag("p", "What is proved holds for any number of entities and any length of play, whatever is proposed.")
    written = [finding for finding in report.findings if ":" not in finding.id]
    rows: _Rows = ([_badge(each.verdict), [tag("code", each.id), _place(each.at)], meaning(each)] for each in written)
    yield table(["Verdict", "Claim", "Meaning"], rows)
    for family, title in _FAMILIES.items():
        members = [finding for finding in report.findings if finding.id.startswith(f"{family}:")]
        proved = sum(finding.verdict == "proved" for finding in members)
        names = (tag("span", each.id.partition(":")[2], class_=f"badge {each.verdict}") for each in members)
        if members:
            yield tag("details", tag("summary", f"{title}: {proved} of {len(members)} proved"), tag("p", names))
    if report.helpers:
        inferred = tag("pre", "\n".join(helper.text for helper in report.helpers))
        yield tag("details", tag("summary", "Helper invariants that the proofs took"), inferred)


def _possibilities(program: Program, report: Report) -> Iterator[Element]:
    for each in (finding for finding in report.findings if finding.verdict == "proved" and finding.told):
        yield tag("article", tag("h3", "How ", tag("code", each.id), " can come true"), _story(program, each))


def _story(program: Program, finding: Finding) -> Iterator[Element]:
    assert finding.story
    world, viewers, frames, left_out = storyboard(program, finding.story, finding.id)
    yield tag("details", tag("summary", "The world at the start"), tag("pre", "\n".join(world) or "All defaults."))
    if left_out:
        yield tag("p", f"The first {left_out} steps are left out.")
    if frames:
        rows: _Rows = ([str(turn), tag("code", action), *_cells(seen)] for turn, action, seen in frames)
        yield table(["Turn", "Step", *(f"{_VIEWERS.get(who, who)} sees" for who in viewers)], rows)


def _cells(seen: Sequence[list[str]]) -> Iterator[Content]:
    """One cell for each viewer. The first is the game master's, and the others show only their differences from it."""
    for index, lines in enumerate(seen):
        if not lines or (index and lines == seen[0]):
            yield tag("span", "all of it" if lines else "nothing", class_="quiet")
        else:
            yield [tag("div", tag("code", line)) for line in lines]


def _audiences(rules: ir.Rules) -> Element:
    def who(public: bool, condition: str) -> Content:
        if condition:
            return [tag("span", "if", class_="badge unproved"), tag("code", condition)]
        return tag("span", "everyone" if public else "game master", class_=f"badge {'proved' if public else 'hidden'}")

    rows = (
        [tag("code", name), who(public, condition), _prose(doc)] for name, public, condition, doc in audiences(rules)
    )
    note = tag("p", "The game master sees everything. A field or a row is seen only by those who see its entities.")
    return tag("div", note, table(["What", "Seen by", "About"], rows))


def _outlets(rules: ir.Rules) -> Iterator[Element]:
    found = outlets(rules)
    if not found:
        yield tag("p", "The rules declare none. Where secrecy is proved, no secret gets out at all.")
        return
    yield tag("p", "Where secrecy is proved, these lines are the only ways in which anyone learns a secret.")
    rows: _Rows = ([tag("code", text), ", ".join(users), _place(at)] for text, at, users in found)
    yield table(["Declaration", "In", "Where"], rows)
