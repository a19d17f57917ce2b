import io
import json
import os
import pty
import subprocess
import sys
import time

import pytest

from fgner.cli import main
from fgner.cli.tag import Command
from fgner.formats.corpus import read_corpus
from fgner.kb import WIKIDATA_ENDPOINT
from fgner.kb.build import build_cache
from fgner.manifest import derive
from tests.sparql_server import serve_items

TEXT = "Michael Jordan visited Paris on Monday."
PROGRAM = [sys.executable, "-c", "from fgner.cli import main; main()", "tag"]


@pytest.fixture
def tag(tiny_model, capsys, monkeypatch, tmp_path):
    """Run the command in `tmp_path`, and give its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main(["tag", "--model", str(tiny_model), "--threads", "1", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return run


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def articles(count):
    return [json.dumps({"id": n, "text": f"{TEXT} " * (1 + n % 40)}) + "\n" for n in range(count)]


def test_a_text_gives_one_record_and_one_note(tag):
    status, out, err = tag("--text", TEXT)
    (record,) = records(out)
    assert status == 0
    assert record["entities"][0] | {"score": None} == {
        "start": 0, "end": 14, "text": "Michael Jordan", "coarse": "PERSON",
        "types": ["/person"], "score": None, "kb_id": None,
    }  # fmt: skip
    assert err == "fgner: linking is off; turn it on with --sparql (live Wikidata) or --kb FILE\n"
    assert tag("-q", stdin=TEXT) == (0, out, "")


def test_empty_input_is_an_empty_document(tag):
    assert records(tag("--text", "")[1]) == [{"id": None, "text": "", "meta": {}, "entities": []}]


def test_an_argument_is_read_as_utf8_in_any_locale(tag):
    escaped = "Zoë".encode().decode("ascii", "surrogateescape")
    assert records(tag("--text", escaped)[1])[0]["text"] == "Zoë"


def test_a_folder_is_tagged_in_order_without_the_runs_own_output(tag, tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "rows.csv").write_text("id,text\nrow,Kenya\n")
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    for _ in range(2):
        status, _, err = tag(".", "-o", "out.jsonl")
        assert [r["id"] for r in records((tmp_path / "out.jsonl").read_text())] == ["a.txt", "row"]
        assert status == 0
        assert "left out 1 " in err


def test_given_mentions_keep_their_order_and_offsets(tag):
    spans = [{"start": 23, "end": 28}, {"start": 0, "end": 14}, {"start": 8, "end": 12}]
    line = json.dumps({"text": TEXT, "entities": spans})
    entities = records(tag("--given-mentions", stdin=line)[1])[0]["entities"]
    assert [entity["text"] for entity in entities] == ["Paris", "Michael Jordan", "Jord"]
    assert entities[0]["types"] == ["/location"]
    status, _, err = tag("--given-mentions", "--format", "conll", stdin=line)
    assert status == 1
    assert "standard input, line 1: 'Jord' overlaps" in err


def test_links_are_shown_and_explained(tag, tiny_model, tmp_path):
    item = {"id": "Q90", "label": "Paris", "instance_of": ["Q2221906"]}
    (tmp_path / "items.jsonl").write_text(json.dumps(item) + "\n")
    build_cache(tmp_path / "items.jsonl", tmp_path / "kb.sqlite")
    derive(tiny_model, tmp_path / "linking", {"stages": {"lowest_qid": {}}})
    linked = ["--text", TEXT, "--model", "linking", "--kb", "kb.sqlite", "--explain"]
    _, out, err = tag(*linked)
    paris = records(out)[0]["entities"][1]
    assert (paris["kb_id"], paris["reason"]["matched_name"], err) == ("Q90", "Paris", "")
    assert "    candidates: Q90 Paris\n" in tag(*linked, "--format", "table")[1]
    tag(*linked, "-o", "page.html")
    page = (tmp_path / "page.html").read_text()
    assert '<a href="https://www.wikidata.org/wiki/Q90">Paris</a>' in page
    assert page.startswith("<!doctype html>")
    assert page.endswith("</html>\n")


def test_a_query_service_links_and_a_rerun_needs_no_service(tag, tiny_model, tmp_path):
    derive(tiny_model, tmp_path / "linking", {"stages": {"lowest_qid": {"neckar": False}}})
    with serve_items([{"id": "Q90", "label": "Paris"}], tmp_path / "server") as url:
        linked = ["--text", TEXT, "--model", "linking", "--kb", "answers.sqlite", "--sparql", url]
        first = tag(*linked)
    assert [entity["kb_id"] for entity in records(first[1])[0]["entities"]] == [None, "Q90", None]
    assert tag(*linked) == first


def test_conll_output_is_read_back_by_the_scorer(tag, tmp_path):
    tag("--text", f"{TEXT} Ada Lovelace in Kenya", "-o", "out.conll")
    (document,) = read_corpus(tmp_path / "out.conll")
    assert document.text == "Michael Jordan visited Paris on Monday .\nAda Lovelace in Kenya"
    assert (document.entities[0].text, document.entities[0].types) == (TEXT[:14], ["/person"])


def test_a_terminal_gets_a_table(tiny_model):
    ours, theirs = pty.openpty()
    subprocess.run([*PROGRAM, "--model", tiny_model, "--text", TEXT], stdout=theirs, check=True)
    shown = os.read(ours, 4096).decode()
    os.close(ours)
    os.close(theirs)
    assert shown.splitlines()[2].split()[:5] == ["Michael", "Jordan", "0-14", "PERSON", "/person"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.txt", "absent.txt"], "absent.txt: no such file"),
        (["a.txt", "-o", "a.txt"], "both input and output"),
        (["a.txt", "--text", "x"], "--text goes with neither"),
        (["a.txt", "--given-mentions"], "needs JSON Lines"),
        (["a.txt", "--threads", "0"], "give 1 or more"),
        (["a.txt", "--model", "absent"], "no model.json"),
        (["a.txt", "--kb", "absent.sqlite"], "absent.sqlite"),
        (["a.txt", "-o", "."], "is a folder"),
    ],
)
def test_a_wrong_call_gets_one_line(tag, tmp_path, arguments, message):
    (tmp_path / "a.txt").write_text(TEXT)
    status, out, err = tag(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
    assert [path.read_text() for path in tmp_path.iterdir()] == [TEXT]


def test_sparql_takes_an_address_or_stands_alone():
    assert Command.completed(["--sparql", "a.txt"]) == [f"--sparql={WIKIDATA_ENDPOINT}", "a.txt"]
    assert Command.completed(["--sparql"]) == [f"--sparql={WIKIDATA_ENDPOINT}"]
    for unchanged in (["--sparql", "http://127.0.0.1/q"], ["--text", "--sparql"]):
        assert Command.completed(unchanged) == unchanged


def test_a_bad_record_stops_the_run_or_is_skipped_and_counted(tag, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "a"}\n{"text": \n{"text": "c"}\n')
    status, out, err = tag("in.jsonl")
    assert (status, [r["text"] for r in records(out)], err.count("\n")) == (1, ["a"], 1)
    assert "in.jsonl, line 2: not JSON" in err
    status, out, err = tag("in.jsonl", "--skip-bad")
    assert (status, [r["text"] for r in records(out)]) == (0, ["a", "c"])
    assert "skipped in.jsonl, line 2" in err
    assert err.endswith("tagged 2 documents; skipped 1 bad record\n")


@pytest.mark.parametrize("output", ["out.jsonl", "out.html"])
def test_a_stopped_run_resumes_unless_something_changed(tag, tmp_path, output):
    source, lines = tmp_path / "in.jsonl", articles(120)
    source.write_text("".join(lines))
    tag(source, "-o", f"whole-{output}")
    source.write_text("".join(lines[:100]) + "oops\n")
    assert tag(source, "-o", output)[0] == 1
    assert "other options" in tag(source, "-o", output, "--explain")[2]
    source.write_text("".join(lines[1:]))
    assert "the input has changed" in tag(source, "-o", output)[2]
    source.write_text(lines[0])
    assert "become shorter" in tag(source, "-o", output)[2]
    source.write_text("".join(lines))
    assert "resuming after" in tag(source, "-o", output)[2]
    assert (tmp_path / output).read_bytes() == (tmp_path / f"whole-{output}").read_bytes()
    assert not (tmp_path / f"{output}.resume").exists()


def test_a_killed_run_on_two_cores_resumes_without_loss_or_repeats(tag, tiny_model, tmp_path):
    lines, output = articles(400), tmp_path / "out.jsonl"
    command = [*PROGRAM, "--model", tiny_model, "--input-format", "jsonl", "--threads", "2"]
    with subprocess.Popen([*command, "-o", output], stdin=subprocess.PIPE) as process:
        process.stdin.write("".join(lines[:300]).encode())
        process.stdin.flush()  # the pipe stays open, so the run cannot end by itself
        while not (output.exists() and output.read_bytes().count(b"\n") > 100):
            assert process.poll() is None
            time.sleep(0.05)
        process.kill()
    with output.open("a") as file:
        file.write('{"id": 3, "te')
    _, _, err = tag("--input-format", "jsonl", "-o", output, stdin="".join(lines))
    assert "resuming after" in err
    assert output.read_text() == tag("--input-format", "jsonl", stdin="".join(lines))[1]


def test_the_default_model_gives_fine_types_without_heavy_imports():
    text = "Barack Obama, the former president, spoke at a university in Chicago on Tuesday."
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "--text", text]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    types = {entity["text"]: entity["types"] for entity in records(done.stdout)[0]["entities"]}
    assert types["Chicago"] == ["/location", "/location/city"]
    assert types["Barack Obama"][0] == "/person"
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported.isdisjoint(
        {"tensorflow", "scipy", "sklearn", "jinja2", "SPARQLWrapper", "onnx"}
    )
