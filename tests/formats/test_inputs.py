import gzip

import pytest

from fgner import Document, FgnerError
from fgner.formats.inputs import Reader
from fgner.formats.sources import InputFormat


@pytest.fixture
def read(tmp_path):
    """Each document, or the message of the fault in its place."""

    def run(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        found = [found for _, found in Reader(100, **options).read([path])]
        return [
            str(item).removeprefix(str(path)) if isinstance(item, FgnerError) else item
            for item in found
        ]

    return run


def test_a_text_file_is_one_untouched_document(read):
    assert [d.text for d in read("a.txt", "\ufeffOne\r\n\r\ntwo\r")] == ["One\r\n\r\ntwo\r"]


def test_lines_are_documents_on_request(read):
    documents = read("a.txt", "One\r\n\r\ntwo", format=InputFormat.LINES)
    assert [(d.text, d.id[-7:]) for d in documents] == [("One", "a.txt:1"), ("two", "a.txt:3")]


@pytest.mark.parametrize(
    "content",
    [
        'id,text,year\n7,"Zoë, ""Z""\nleft",2020\n',
        '\ufeff"id","text","year"\r\n7,"Zoë, ""Z""\nleft",2020\r\n,,\r\n',
        'sep=;\nMy export;;\n\nID; Text ;year;\n\n7;"Zoë, ""Z""\nleft";2020;',
        'id, text, year\n7, "Zoë, ""Z""\nleft", 2020\n',
        'year\ttext\tid\r2020\t"Zoë, ""Z""\nleft"\t7\r',
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(read, content):
    assert read("a.csv", content) == [Document('Zoë, "Z"\nleft', id="7", meta={"year": "2020"})]


def test_each_bad_row_is_named_and_reading_goes_on(read):
    found = read("a.csv", b'n,text\n1,"a\nb"\n2,c,d\n3\n4,\xe9\n5,ok\n6,"open\n7,x\n')
    assert [getattr(item, "text", None) or item.partition(";")[0] for item in found] == [
        "a\nb",
        ", line 4: 3 cells, but the header has 2",
        ", line 5: 1 cells, but the header has 2",
        ", line 6: not UTF-8 text",
        "ok",
        ", line 8: unexpected end of data in the row that runs to line 9",
    ]


def test_the_text_field_is_named_by_the_user(read):
    (fault,) = read("a.csv", "title;body\nT;B\n")
    assert "no column 'text' among 'title', 'body'; name it with --text-field" in fault
    expected = [Document("B", meta={"text": "T"})]
    assert read("a.csv", "text;body\nT;B\n", text_field="body") == expected
    assert read("a.jsonl", '{"text": "T", "body": "B"}', text_field="body") == expected


def test_a_document_over_the_limit_spoils_only_itself(read):
    lines = [f'{{"text": "{"x" * length}"}}\n' for length in (101, 5000, 100)]
    first, second, third = read("a.jsonl", "".join(lines))
    assert first.startswith(", line 1: over the limit of 100 characters")
    assert second.startswith(", line 2: over the limit")
    assert third == Document("x" * 100)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_refused(read, encoding):
    text = "Zoë" if encoding == "cp1252" else "Zoe"
    assert read("a.txt", text.encode(encoding)) == [", line 1: not UTF-8 text; save it as UTF-8"]


def test_gzip_is_unpacked_and_a_cut_is_named(read):
    packed = gzip.compress(b'{"text": "a"}\n')
    assert read("a.jsonl.gz", packed) == [Document("a")]
    assert "cut short" in read("a.jsonl.gz", packed[:-6])[-1]
