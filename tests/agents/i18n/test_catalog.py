"""A catalog is keyed by the English text, so rewording a message in the code would lose its translation."""

import ast
import re
import subprocess
import sys

import pytest

from lorelaw.agents.i18n.catalog import LANGUAGES, catalog
from lorelaw.agents.play import loop
from lorelaw.contracts.errors import CODES
from tests.agents.service.support import Table, encoded, event
from tests.agents.support import ROOT

each_language = pytest.mark.parametrize("language", LANGUAGES[1:])


def texts_in(node):
    return {each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str)}


def possible_texts(node, module):
    """The texts that an expression can give, following conditionals, and the module's variables and dicts."""
    match node:
        case ast.Constant(str(text)):
            return {text}
        case ast.IfExp(body=body, orelse=orelse):
            return possible_texts(body, module) | possible_texts(orelse, module)
        case ast.Subscript(value=inner):
            return possible_texts(inner, module)
        case ast.Dict(values=values):
            return set().union(*(possible_texts(value, module) for value in values))
        case ast.Name(name):
            assignments = (each for each in ast.walk(module) if isinstance(each, ast.Assign | ast.AnnAssign))
            own = (each for each in assignments if re.match(rf"{name}( =|:)", ast.unparse(each)))
            return set().union(*(possible_texts(each.value, module) for each in own))
    return set()


@pytest.fixture(scope="module")
def modules():
    paths = (path for folder in ("agents", "runtime/visibility") for path in (ROOT / folder).rglob("*.py"))
    return [ast.parse(path.read_text("utf-8")) for path in paths]


def passed_to(function, modules):
    return {
        text
        for module in modules
        for call in ast.walk(module)
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2].lstrip("_") == function
        for argument in call.args[:1]
        for text in possible_texts(argument, module)
    }


@each_language
def test_no_translation_is_missing(language, modules):
    phrases, said = passed_to("phrase", modules), passed_to("say", modules) | set(loop.ABOUT.values())
    assert {"Turn {number}", "yes", "New to you: {name}", "Turn {number} was taken back."} <= phrases
    assert phrases - set(catalog(language).service) == set()
    assert said - set(catalog(language).play) == set()


@each_language
def test_no_translation_is_unused(language, modules):
    words = catalog(language)
    assert {*words.service, *words.play} - set().union(*map(texts_in, modules)) == set()
    assert set(words.errors) <= set(CODES)


@each_language
def test_a_translation_has_the_placeholders_of_its_english(language):
    for english, text in [*catalog(language).service.items(), *catalog(language).play.items()]:
        assert set(re.findall("{.*?}", english)) == set(re.findall("{.*?}", text))


def test_only_the_first_commit_in_chinese_parses_yaml_and_a_damaged_cache_is_replaced(home):
    table = Table.new(language="zh")
    script = "import sys; from lorelaw.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"

    def parses_yaml():
        body = encoded({"session": table.session, "events": [event("pause", "ann")]})
        command = [sys.executable, "-c", script, "commit", "--input", "-"]
        reply, imported = subprocess.run(command, input=body, capture_output=True).stdout.decode().splitlines()
        assert "第 0 回合" in reply
        assert "hashlib" not in imported.split()  # It would add a twentieth to a commit that rolls no dice.
        return "ruamel.yaml" in imported.split()

    parses_yaml()
    assert not parses_yaml()
    for stale_or_damaged in (b'["an older text", {}]', b'["\xff'):
        (home / "cache/zh.json").write_bytes(stale_or_damaged)
        assert (parses_yaml(), parses_yaml()) == (True, False)
