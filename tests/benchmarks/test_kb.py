"""Building a knowledge base and reading from it. FGNER_KB_ITEMS sets the generated dump's size."""

import bz2
import gzip
import os
import random
import subprocess
import sys
import time
from itertools import product

import pytest

from fgner.kb import KnowledgeBase

ITEMS = int(os.environ.get("FGNER_KB_ITEMS", 100_000))
LOOKUPS = 50_000
WORKERS = 2
SYLLABLES = [consonant + vowel for consonant, vowel in product("bdfgklmnprstvz", "aeiou")]
WORDS = ["".join(parts).capitalize() for parts in product(SYLLABLES, repeat=2)]
ENTITY = (
    '{"type":"item","id":"Q%d","labels":{"en":{"language":"en","value":"%s"}},"aliases":%s,'
    '"descriptions":{"en":{"language":"en","value":"a generated item of ordinary length"}},'
    '"claims":{"P31":[{"mainsnak":{"snaktype":"value","datavalue":{"value":{"id":"Q%d"}}},'
    '"rank":"normal"}]},"sitelinks":%s},\n'
)


def name(number):
    """Scattered over the index, as real names are."""
    first, last = divmod(number * 2_654_435_761 % len(WORDS) ** 2, len(WORDS))
    return f"{WORDS[first]} {WORDS[last]}"


def entity(number):
    label = name(number)
    aliases = f'{{"en":[{{"value":"Old {label}"}}]}}' if number % 2 else "{}"
    sitelinks = f'{{"enwiki":{{"title":"{label}"}}}}' if number % 4 == 0 else "{}"
    return ENTITY % (number, label, aliases, 5 + number % 5, sitelinks)


def measure_build(benchmark, source, output, workers):
    def build():
        arguments = ["kb", "build", source, "-o", output, "--threads", str(workers)]
        command = [sys.executable, "-c", "from fgner.cli import main; main()", *arguments]
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
        assert status == 0
        return usage

    usage = benchmark.pedantic(build, rounds=1)
    largest_process_mb = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    report(
        benchmark,
        cpu_seconds=usage.ru_utime + usage.ru_stime,
        memory_mb_at_most=largest_process_mb * (1 if workers == 1 else workers + 1),
        file_mb=output.stat().st_size / 1e6,
    )


def report(benchmark, **figures):
    benchmark.extra_info |= figures
    print(benchmark.name, {key: round(value, 1) for key, value in figures.items()})


@pytest.fixture(scope="module")
def generated_cache(tmp_path_factory):
    path = tmp_path_factory.mktemp("kb") / "kb.sqlite"
    yield path
    path.unlink(missing_ok=True)


def test_build_from_a_generated_dump(benchmark, generated_cache, tmp_path):
    source = tmp_path / "dump.json.gz"
    with gzip.open(source, "wt", compresslevel=1) as file:
        file.write("[\n")
        file.writelines(map(entity, range(1, ITEMS + 1)))
        file.write("]\n")
    measure_build(benchmark, source, generated_cache, WORKERS)
    assert benchmark.extra_info["memory_mb_at_most"] < 1000


def test_look_up_names_never_seen_before(benchmark, generated_cache):
    if not generated_cache.exists():
        pytest.skip("needs the cache that the benchmark before it builds")
    names = [name(number) for number in random.Random(0).sample(range(1, ITEMS + 1), LOOKUPS)]
    kb = KnowledgeBase.open(generated_cache)
    start = time.process_time()
    found = benchmark.pedantic(lambda: sum(bool(kb.lookup(name)) for name in names), rounds=1)
    report(benchmark, lookups_per_cpu_second=LOOKUPS / (time.process_time() - start))
    assert found == LOOKUPS


def test_build_from_the_slice(benchmark, shared_data, tmp_path):
    source = shared_data / "wikidata" / "items.jsonl.gz"
    measure_build(benchmark, source, tmp_path / "kb.sqlite", workers=1)
    assert benchmark.extra_info["memory_mb_at_most"] < 500


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress], ids=["gz", "bz2"])
def test_build_from_whole_entities(benchmark, shared_data, tmp_path, compress):
    """Real entities are mostly languages and references, so their bytes set the cost."""
    sample = shared_data / "wikidata" / "samples" / "short_stream.json.bz2"
    entities = bz2.decompress(sample.read_bytes()) + b"\n"
    copies = 40
    source = tmp_path / "dump.json"
    source.write_bytes(compress(entities) * copies)
    measure_build(benchmark, source, tmp_path / "kb.sqlite", workers=1)
    report(benchmark, source_mb=source.stat().st_size / 1e6, json_mb=len(entities) * copies / 1e6)
