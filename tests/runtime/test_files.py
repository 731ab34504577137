import io

import pytest

from lorelaw.runtime.io import files
from tests.runtime.game import error_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, ending):
    (path := tmp_path / "w.json").write_bytes(f'{{{ending}"name":{ending}"白鹭"}}'.encode(encoding))
    source = files.load(path)
    assert (source.value, source.line("name")) == ({"name": "白鹭"}, 2)


def test_a_legacy_encoding_is_named():
    error = error_of(files.decode_text, '{\n"name": "白鹭"}'.encode("gbk"), "w.json")
    assert "line 2" in error.message
    assert "GBK" in error.message


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    assert "it is a folder" in error_of(files.load, tmp_path).message
    assert "no such file" in error_of(files.load, tmp_path / "gone.json").message


def test_reading_stops_at_the_limit():
    stream = io.BytesIO(b" " * 100)
    assert error_of(files.read_stream, stream, "The request", 10).code == "LIMIT_EXCEEDED"
    assert stream.tell() == 11


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is empty"),
        ('{"a": 1,}', "Remove the comma"),
        ('{"a"：1}', "plain `:`"),
        ("```json\n{}\n```", "Remove the ```"),
        ("{// why\n}", "no comments"),
        ('{"a": 1,\n"a": 2}', "w.json:2: The key `a` appears more than once"),
        ('{"a": 9007199254740993}', "too large"),
        ("[" + "9" * 5000 + "]", "too large"),
        ("[NaN]", "not a finite number"),
        ('["\\ud800"]', "surrogate"),
        ("[" * 33 + "]" * 33, "32 levels"),
        ("[" * 100_000, "32 levels"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_json(text, said):
    assert said in str(error_of(files.parse, text, "w.json").to_json())


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[no, yes, on, NO, 2024-01-02, 12:30, 1_000]", ["no", "yes", "on", "NO", "2024-01-02", "12:30", "1_000"]),
        ("[true, ~, 010, 0x10, 0o10, 1.5, '3', !!str 4]", [True, None, "010", "0x10", "0o10", "1.5", "3", "4"]),
        ("[0, 7, -7, -0, +7, !!int 010, .inf]", [0, 7, -7, "-0", "+7", 10, ".inf"]),
        ('{null: 1, a: "null", b: !!null null, c: ~}', {"null": 1, "a": "null", "b": None, "c": None}),
        ("{1: a, true: b}", {"1": "a", "true": "b"}),
        ("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}", {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}}),
        ("[a:b, who?, ?, x]", ["a:b", "who?", {"": None}, "x"]),
        ("[&a:b 1, *a:b ]", [1, 1]),
        ("a: |\n \n\n  b\nc: |\n\nd: >\n  e\n  f", {"a": "\n\nb\n", "c": "", "d": "e f"}),
        ("# nothing", None),
    ],
)
def test_yaml_is_version_1_2(text, value):
    assert files.parse(text, "w.yml").value == value


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a: 1\na: 2", "w.yaml:2: the key `a` appears more than once"),
        ("a: 1\n---\nb: 2", "a second document"),
        ("a: !!python/name:os.getcwd ''", "is not allowed"),
        ("a: &a [*a]", "names nothing before it"),
        ("a:\n\tb: 1", "at line 2"),
        ("```yaml\na: 1\n```", "Remove the ```"),
        ("a:\u00a01\nb: 2", "Line 1 has a no-break space"),
        ("a: 1\nb：2\nc: 3", "Line 2 has a no-break space"),
        ("rooms: {null: {}}\nroom: null", "w.yaml:2: `null` could mean no value, or the key"),
        ("? [a]\n: 1", "plain text"),
        ("[" * 40 + "]" * 40, "32 levels"),
    ],
)
def test_bad_yaml(text, said):
    assert said in str(error_of(files.parse, text, "w.yaml").to_json())


def test_an_alias_bomb_is_refused():
    levels = [f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]" for n in range(20)]
    error = error_of(files.parse, "\n".join(["l0: &l0 lol", *levels]), "w.yaml")
    assert (error.code, "aliases" in error.message) == ("LIMIT_EXCEEDED", True)
