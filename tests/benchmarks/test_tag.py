"""How fast text is tagged, beside spaCy, and in how much memory. docs/speed.md gives the method."""

import json
import os
import platform
import random
import re
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil
import pytest

from tests.benchmarks.news import as_prose, read_news

ROOT = Path(__file__).parent.parent.parent
FIGURES = Path(os.environ.get("FGNER_SPEED_JSON", ROOT / ".benchmarks" / "speed.json"))
FAST = os.environ.get("FGNER_FAST", "fast")
ACCURATE = os.environ.get("FGNER_ACCURATE", "accurate")
SENTENCES_AN_ARTICLE = 25
LIGHT_ARTICLES, HEAVY_ARTICLES, COMMAND_ARTICLES = 290, 5, 250
LIGHT, HEAVY = ["en_core_web_lg", "fast", "fast with kb"], ["en_core_web_trf", "accurate"]
TEXT = "news" if os.environ.get("FGNER_ONTONOTES") else "written"
ONE_THREAD = os.environ | {
    f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "BLIS", "RAYON")
}
RATIOS = {
    "fast / en_core_web_lg": ("fast", "en_core_web_lg", "words_a_second"),
    "fast with kb / en_core_web_lg": ("fast with kb", "en_core_web_lg", "words_a_second"),
    "accurate / en_core_web_trf": ("accurate", "en_core_web_trf", "words_a_second"),
    "two threads / one": ("command 10x, threads 2", "command 10x, threads 1", "words_a_second"),
    "memory 10x / 1x": ("command 10x, threads 1", "command 1x, threads 1", "peak_mb"),
}


def setting(name, meaning):
    return os.environ.get(name) or pytest.skip(f"set {name} to {meaning}")


@pytest.fixture(scope="module")
def figures():
    found = {}
    yield found
    ratios = {
        name: round(found[ours][figure] / found[theirs][figure], 2)
        for name, (ours, theirs, figure) in RATIOS.items()
        if ours in found and theirs in found
    }
    machine = {"platform": platform.platform(), "cores": os.cpu_count()}
    FIGURES.parent.mkdir(parents=True, exist_ok=True)
    report = {
        "machine": machine,
        "text": TEXT,
        "fast": FAST,
        "accurate": ACCURATE,
        "ratios": ratios,
    }
    FIGURES.write_text(json.dumps(report | {"figures": found}, indent=1) + "\n")


@pytest.fixture
def record(benchmark, figures):
    def add(name, words=None, **others):
        rounds = [*figures.get(name, {}).get("rounds", []), *benchmark.stats.stats.data]
        seconds, others = median(rounds), others | {"rounds": [round(one, 3) for one in rounds]}
        rates = {"words": words, "words_a_second": round(words / seconds)} if words else {}
        figures[name] = benchmark.extra_info = {"seconds": round(seconds, 3), **rates, **others}

    return add


@cache
def distinct_articles():
    if TEXT == "news":
        return random.Random(0).sample(articles := list(map(as_prose, read_news())), len(articles))
    files = sorted((ROOT / "workflow" / "written").glob("*.txt"))
    marked = "\n".join(file.read_text(encoding="utf-8") for file in files)
    lines = re.sub(r"\[([^][|]+)\|[^][]+\]", r"\1", marked).splitlines()
    sentences = [line for line in lines if line.strip() and not line.startswith("#")]
    # Each article takes every so-many-th sentence, so that all have the same mix of sources.
    distinct = len(sentences) // SENTENCES_AN_ARTICLE
    return [" ".join(sentences[first::distinct]) for first in range(distinct)]


def write_articles(path, count):
    """Write raw text as JSON Lines, and return its length in words between spaces."""
    texts = list(islice(cycle(distinct_articles()), count))
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return sum(len(text.split()) for text in texts)


def time_probe(benchmark, python, arguments):
    """Time one pass in a fresh process, so that no cache has seen the text."""
    command = [python, Path(__file__).with_name("tag_probe.py"), *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    facts = {}
    with ExitStack() as stack:

        def load():
            probe = stack.enter_context(subprocess.Popen(command, env=ONE_THREAD, **pipes))
            ready, _, facts["version"] = probe.stdout.readline().strip().partition(" ")
            assert ready == "ready"
            return [probe], {}

        def tag(probe):
            print(file=probe.stdin, flush=True)
            facts["entities"] = int(probe.stdout.readline())

        benchmark.pedantic(tag, setup=load, teardown=lambda probe: probe.wait())
    assert facts["entities"]
    return facts


# The systems take turns, so that a machine whose speed drifts favours none of them.
@pytest.mark.parametrize("name", 5 * LIGHT + 2 * HEAVY)
def test_one_thread(benchmark, record, tmp_path, name):
    articles = LIGHT_ARTICLES if name in LIGHT else HEAVY_ARTICLES
    python, system = sys.executable, ["fgner", ACCURATE if name == "accurate" else FAST]
    if name.startswith("en_core"):
        python, system = setting("FGNER_SPACY_PYTHON", "a Python with spaCy"), ["spacy", name]
    elif name.endswith("kb"):
        system.append(setting("FGNER_KB", "a file from `fgner kb build`"))
    benchmark.group = f"{articles} articles, one thread"
    words = write_articles(tmp_path / "in.jsonl", articles)
    record(name, words, **time_probe(benchmark, python, [tmp_path / "in.jsonl", *system]))


def command_line(*arguments):
    return [Path(sys.executable).with_name("fgner"), "tag", "-q", "--model", FAST, *arguments]


def run_and_weigh(command):
    """Run a command, and return the peak in MB of its own and its workers' resident memory."""
    process = psutil.Popen(command)
    samples, ended = [], threading.Event()

    def sample():
        while not ended.wait(0.5):
            with suppress(psutil.Error):
                samples.append(sum(p.memory_info().rss for p in [process, *process.children()]))

    threading.Thread(target=sample).start()
    _, status, usage = os.wait4(process.pid, 0)
    ended.set()
    assert status == 0
    largest_process = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return round(max([largest_process, *samples]) / 1e6)


@pytest.mark.parametrize(("scale", "threads"), [(1, 1), (10, 1), (10, 2)])
def test_the_whole_command(benchmark, record, tmp_path, scale, threads):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    words = write_articles(source, scale * COMMAND_ARTICLES)
    command = command_line(source, "-o", output, "--threads", str(threads))
    benchmark.group = "fgner tag, from start to exit"
    peak = benchmark.pedantic(run_and_weigh, [command], rounds=1)
    with output.open("rb") as lines:
        assert sum(1 for _ in lines) == scale * COMMAND_ARTICLES
    record(f"command {scale}x, threads {threads}", words, peak_mb=peak)


def test_the_first_result(benchmark, record):
    command = command_line("--text", "Michael Jordan visited Paris on Monday.")
    benchmark.group = "fgner tag, from start to exit"
    result = benchmark.pedantic(subprocess.check_output, [command], rounds=5, warmup_rounds=1)
    assert json.loads(result)["entities"]
    record("first result")
