import pytest

from fgner.cli import main
from fgner.kb import KnowledgeBase


def run(*arguments):
    with pytest.raises(SystemExit) as exit:
        main(["kb", *map(str, arguments)])
    return exit.value.code


def test_build_then_add(tmp_path, capsys):
    source, kb = tmp_path / "items.jsonl", tmp_path / "new" / "kb.sqlite"
    source.write_text('{"id": "Q1", "label": "Acme", "aliases": ["ACME Ltd"]}')
    assert run("build", source, "-o", kb) == 0
    source.write_text('{"id": "crm/7", "label": "Acme"}')
    assert run("add", source, "--kb", kb) == 0
    assert capsys.readouterr() == ("", f"{kb}: 1 item, 2 names\n{kb}: added 1 item, 1 name\n")
    assert [match.item.id for match in KnowledgeBase.open(kb).lookup("Acme")] == ["crm/7", "Q1"]


def test_a_missing_source_is_one_line(tmp_path, capsys):
    assert run("build", tmp_path / "absent.json", "-o", tmp_path / "kb.sqlite") == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "absent.json: No such file" in line
