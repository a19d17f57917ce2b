"""Distilling `accurate` into `fast`."""

from collections import defaultdict
from dataclasses import astuple
from itertools import chain
from pathlib import Path
from zlib import crc32

from fgner.encoders.transformer import Checkpoint
from fgner.encoders.word_clues import WordClues
from fgner.files import atomic
from fgner.manifest import read_manifest
from fgner.tagging import tagger as tagging
from fgner.training.curriculum import Curriculum
from fgner.training.features import fingerprint
from fgner.training.finder_targets import TAGS
from fgner.training.loop import fit, save_history
from fgner.training.name_words import build_name_words, typed_items
from fgner.training.namesakes import Namesakes
from fgner.training.network import start
from fgner.training.progress import console
from fgner.training.student import Student
from fgner.training.student_network import StudentNetwork
from fgner.training.student_rounds import ROUNDS, SETTINGS, course_of
from fgner.training.tagger import sample_of
from fgner.training.teaching import Taught, teach
from fgner.typers import context


def train_fast(curriculum: Curriculum, teacher: Path, output: Path) -> None:
    """`teacher` is the folder of `accurate`."""
    start(0, curriculum.threads)
    corpora = _taught(curriculum, teacher)
    taught = list(chain.from_iterable(corpora.values()))
    checkpoint = Checkpoint(curriculum.encoder["model"], curriculum.encoder["revision"])
    embeddings = checkpoint.weight("embeddings.word_embeddings.weight")
    widths = taught[0].beliefs.shape[1], taught[0].meanings.shape[1]
    network = StudentNetwork(embeddings, TAGS, *widths)
    with atomic(output) as folder:
        folder.mkdir()
        files = {"tokenizer": "tokenizer.json", "names": "names.npz"}
        checkpoint.tokenizer.save(str(folder / files["tokenizer"]), pretty=False)
        typed = typed_items(curriculum.data.read_items(), curriculum.resources)
        build_name_words(typed, curriculum.resources.taxonomy, folder / files["names"])
        namesakes = Namesakes(typed, curriculum.resources.taxonomy)
        clues = WordClues(folder / files["tokenizer"], folder / files["names"])
        example = clues.of(max((sentence.words for sentence in taught[:50]), key=len))
        network.export_onnx(folder, *example)  # a faulty export should fail before the training

        student = Student(network, curriculum, clues, chain((t.words for t in taught), namesakes))
        sample = sample_of(curriculum.ontonotes[0])
        teaching = [crc32((teacher / n).read_bytes()) for n in (tagging.NETWORK, context.NETWORK)]
        key = fingerprint(teaching, [t.words for t in taught], SETTINGS, network.count_params())
        for round in ROUNDS:
            key = fingerprint(key, astuple(round))
            course = course_of(round, student, corpora, namesakes, sample)
            history = fit(network, course, curriculum.workdir / "checkpoints" / f"fast-{key}.npz")

        pooled, allowed = student.tuning_mentions()
        network.typer.calibrate(pooled, allowed)
        (folder / context.NETWORK).write_bytes(network.typer.export_onnx(pooled[:20]))
        files |= network.export_onnx(folder, *example)
        save_history(history, folder / "training.json")
        manifest = read_manifest(teacher)
        manifest.name, manifest.encoder = "fast", {"name": "student", "files": files}
        manifest.tagger.word_by_word = True
        manifest.save(folder)


def _taught(curriculum: Curriculum, teacher: Path) -> dict[str, list[Taught]]:
    """Each corpus's sentences as the teacher sees them."""
    corpora: dict[str, list[Taught]] = defaultdict(list)
    for lesson in chain(curriculum.lessons, curriculum.unlabelled()):
        console.print(f"teaching {len(lesson.sentences.documents):,} sentences of {lesson.corpus}")
        corpora[lesson.corpus] += teach(teacher, lesson.sentences, lesson.allowed)
    return corpora
