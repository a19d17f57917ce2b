"""Finding OntoNotes' splits in a folder, as its users have it."""

import re
from pathlib import Path

from fgner.errors import FgnerError

PUBLISHED_TEST = "conll-2012-test"
"""The split behind published scores. Where it is absent, as in v4, `test` is that split."""
_NAMES = {
    "train": ["train"],
    "development": ["development", "dev", "valid", "validation"],
    "test": ["test", PUBLISHED_TEST],
    PUBLISHED_TEST: [PUBLISHED_TEST, "test"],
}
_PARENTS = ["", "data/", "v12/data/", "*/v12/data/", "*/data/", "*/*/data/"]
_NOT_BIO = {".gz", ".xz", ".bz2", ".zip", ".tar", ".json", ".jsonl", ".parquet", ".id", ".md"}
_OTHER_LANGUAGES = {"arabic", "chinese"}
_RAW_ANNOTATIONS = "data/files/data/english/annotations"


def split_files(root: Path, split: str) -> list[Path]:
    """The split's `*_gold_conll` files, or its one BIO file."""
    if split not in _NAMES:
        raise FgnerError(f"OntoNotes has no split {split!r}; choose from {', '.join(_NAMES)}")
    if not root.is_dir():
        raise FgnerError(f"{root}: no such folder; set `ontonotes` to your copy of OntoNotes 5")
    for folder in _folders(root, split):
        if paths := conll_files(folder):
            return paths
    if paths := _bio_files(root, split):
        return paths
    raise FgnerError(f"{root}: {_diagnosis(root, split)}")


def has_splits(root: Path) -> bool:
    return bool(_folders(root, "test"))


def conll_files(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("[!.]*gold_conll")
        if _OTHER_LANGUAGES.isdisjoint(path.relative_to(folder).parts)
    )


def _folders(root: Path, split: str) -> list[Path]:
    patterns = [parent + name for parent in _PARENTS for name in _NAMES[split]]
    return [path for pattern in patterns for path in sorted(root.glob(pattern)) if path.is_dir()]


def _bio_files(root: Path, split: str) -> list[Path]:
    files = [p for p in sorted(root.glob("[!.]*")) if p.is_file() and p.suffix not in _NOT_BIO]
    for name in _NAMES[split]:
        pattern = re.compile(rf"(?<![a-z])(?<!2012-){name}(?![a-z])")
        found = [path for path in files if pattern.search(path.name.lower())]
        if len(found) > 1:
            raise FgnerError(
                f"{root}: both {found[0].name} and {found[1].name} could be the {split} split;"
                " keep one BIO file for each split here"
            )
        if found:
            return found
    return []


def _diagnosis(root: Path, split: str) -> str:
    raw = next(root.glob(f"*/{_RAW_ANNOTATIONS}"), None) or next(root.rglob("*.onf"), None)
    if raw or (root / _RAW_ANNOTATIONS).is_dir() or next(root.rglob("*gold_skel"), None):
        return (
            "the LDC's raw release or its skeletons, with no *_gold_conll files. To convert:"
            " (1) get the v12 skeleton files and scripts from cemantix.org/data/ontonotes.html,"
            " (2) run skeleton2conll.sh -D ontonotes-release-5.0/data/files/data SKELETONS,"
            " (3) set `ontonotes` to SKELETONS. v4 works too, but Table 1's counts need v12"
        )
    if archive := next(root.glob("*.t*z"), None):
        return f"{archive.name} is still packed; unpack the archives first"
    return (
        f"no {split} split of OntoNotes here; expected data/{split}/**/*_gold_conll,"
        f" or a BIO file such as {split}.txt"
    )
