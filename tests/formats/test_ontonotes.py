import tarfile

import pytest

from fgner.document import tokens_of
from fgner.errors import FgnerError
from fgner.evaluation.datasets import Dataset
from fgner.evaluation.statistics import Statistics, write_statistics
from fgner.formats.corpus import read_corpus
from fgner.formats.ontonotes import check_tree, read_split

SPLITS = ("train", "development", "test")


def write(root, split, name="nw/wsj/00/a", language="english", suffix=".gold_conll"):
    path = root / split / "data" / language / "annotations" / f"{name}{suffix}"
    path.parent.mkdir(parents=True, exist_ok=True)
    tagged = [("the", "(ORG*"), ("Guild", "*)"), ("met", "*")]
    rows = "".join(f"{name} 0 0 {word} - - - - - - {tag} -\n" for word, tag in tagged)
    path.write_text(f"#begin document\n{rows}\n#end document\n" * 2)


@pytest.mark.parametrize("inside", ["", "data", "v4/data", "conll-2012/v12/data"])
def test_splits_are_found_from_any_folder_above_them(tmp_path, inside):
    for split in SPLITS:
        write(tmp_path / inside, split, suffix=".v4_gold_conll")
        write(tmp_path / inside, split, suffix=".v4_auto_conll")
        write(tmp_path / inside, split, language="chinese")
    check_tree(tmp_path)
    (document,) = read_split(tmp_path, "conll-2012-test")
    assert document.id == "nw/wsj/00/a"
    assert [(e.token_start, e.coarse) for e in document.entities] == [(0, "ORG"), (3, "ORG")]


def test_v12_is_preferred_and_keeps_its_two_test_splits_apart(tmp_path):
    write(tmp_path / "v4/data", "test", "bc/old")
    write(tmp_path / "v12/data", "test", "bc/large")
    write(tmp_path / "v12/data", "conll-2012-test", "bc/usual")
    assert [d.id for d in read_split(tmp_path, "test")] == ["bc/large"]
    assert [d.id for d in read_split(tmp_path, "conll-2012-test")] == ["bc/usual"]


def test_sections_never_annotated_are_counted_but_not_scored(tmp_path):
    write(tmp_path, "test")
    write(tmp_path, "test", "pt/nt/40/b")
    dataset = Dataset(name="ontonotes", path=tmp_path, split="test")
    write_statistics(dataset, tmp_path / "counts.json")
    counts = Statistics.model_validate_json((tmp_path / "counts.json").read_text())
    assert (counts.sentences, counts.unannotated_sentences, counts.mention_tokens) == (4, 2, 8)
    for documents in (dataset.read().documents, read_corpus(tmp_path)):
        assert [e.types for d in documents for e in d.entities] == [["ORG"], ["ORG"]]


def test_bio_files_without_documents_are_cut_into_some(tmp_path):
    for name in ("onto.train.ner", "dev.txt", "test.bio"):
        (tmp_path / name).write_text("in IN O\nLima NNP B-GPE\n\n" * 60)
    check_tree(tmp_path)
    documents = read_split(tmp_path, "development")
    assert [len(tokens_of(d).sentence_ends) for d in documents] == [50, 10]
    found = [(e.text, e.coarse, e.types) for d in documents for e in d.entities]
    assert found == [("Lima", "GPE", [])] * 60


def test_another_corpus_is_not_taken_for_ontonotes(tmp_path):
    (tmp_path / "train.txt").write_text("Ana B-PER\n")
    with pytest.raises(FgnerError, match="'PER' is none of OntoNotes' 18"):
        read_split(tmp_path, "train")


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (
            "ontonotes-release-5.0/data/files/data/english/annotations/bc/a.onf",
            "skeleton2conll.*v12",
        ),
        ("LDC2013T19.tgz", "unpack"),
        ("notes.md", "no train split"),
    ],
)
def test_a_folder_without_the_splits_is_diagnosed(tmp_path, file, message):
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).touch()
    with pytest.raises(FgnerError, match=message):
        check_tree(tmp_path)


def test_the_test_split_has_the_papers_23325_labels(shared_data, tmp_path):
    with tarfile.open(shared_data / "ontonotes5" / "test.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    write_statistics(Dataset(name="v12", path=tmp_path, split="test"), tmp_path / "counts.json")
    counts = Statistics.model_validate_json((tmp_path / "counts.json").read_text())
    assert (counts.sentences, counts.mentions, counts.mention_tokens) == (12217, 12586, 23325)
