"""`fgner score` on a million tokens a side, from the start of the process to its output."""

import json
import os
import random
import subprocess
import sys
from itertools import accumulate

import pytest

from fgner.taxonomy import load_taxonomy

SENTENCES, LENGTH = 50_000, 20


def sentences(error_rate):
    """Two mentions of two tokens in each, of FIGER's types with their parents."""
    taxonomy = load_taxonomy()
    labels = [taxonomy.with_parents(path) for path in taxonomy.types]
    vocabulary = [f"word{number}" for number in range(20_000)]
    truth, noise = random.Random(0), random.Random(1)
    for _ in range(SENTENCES):
        mentions = {start: truth.choice(labels) for start in (2, 11)}
        for start in mentions:
            if noise.random() < error_rate:
                mentions[start] = noise.choice(labels)
        yield truth.choices(vocabulary, k=LENGTH), mentions


def columns(words, mentions):
    tags = ["O"] * len(words)
    for start, labels in mentions.items():
        tags[start : start + 2] = [f"{role}-{','.join(labels)}" for role in "BI"]
    return "".join(f"{word}\t{tag}\n" for word, tag in zip(words, tags, strict=True))


def json_lines(words, mentions):
    spans = [{"token_start": s, "token_end": s + 2, "types": t} for s, t in mentions.items()]
    return json.dumps({"tokens": words, "entities": spans})


def raw_text(words, mentions):
    ends = list(accumulate(len(word) + 1 for word in words))
    spans = [
        {"start": ends[s - 1], "end": ends[s + 1] - 1, "types": t} for s, t in mentions.items()
    ]
    return json.dumps({"text": " ".join(words), "entities": spans})


@pytest.mark.parametrize("write", [columns, json_lines, raw_text])
def test_a_million_tokens(benchmark, tmp_path, write):
    for name, error_rate in (("gold", 0), ("predicted", 0.3)):
        (tmp_path / name).write_text("\n".join(write(*s) for s in sentences(error_rate)))
    program = [sys.executable, "-c", "from fgner.cli import main; main()"]
    command = [*program, "score", tmp_path / "gold", tmp_path / "predicted", "--json"]
    processor_times = []

    def run():
        before = os.times()
        output = subprocess.check_output(command)
        processor_times.append(sum(os.times()[2:4]) - sum(before[2:4]))
        return output

    output = benchmark.pedantic(run, rounds=3)
    print(f"\n{write.__name__}: {min(processor_times):.1f} s of processor time")
    assert json.loads(output)["strict"]["f1"] == pytest.approx(70, abs=1)
