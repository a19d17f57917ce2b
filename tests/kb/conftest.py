import json

import pytest

from fgner.kb import KnowledgeBase
from fgner.kb.build import build_cache


@pytest.fixture
def write_items(tmp_path):
    def write(items, name="items.jsonl"):
        path = tmp_path / name
        path.write_text("".join(json.dumps(item) + "\n" for item in items))
        return path

    return write


@pytest.fixture
def open_built(tmp_path):
    def build(source, **options):
        path = tmp_path / f"{source.name}.sqlite"
        build_cache(source, path, **options)
        return KnowledgeBase.open(path)

    return build
