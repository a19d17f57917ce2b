"""The student in training: its network at work on words, and how it is judged."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from fgner.document import Floats, tokens_of
from fgner.encoders.spelling import readable, respell
from fgner.encoders.word_clues import WordClues
from fgner.training.curriculum import Curriculum
from fgner.training.finder import finding_f1
from fgner.training.network import tf
from fgner.training.progress import console
from fgner.training.student_network import StudentNetwork
from fgner.training.tagger import Sentences, predict
from fgner.training.typer import accuracy
from fgner.typers.pooling import pool


class Student:
    def __init__(
        self,
        network: StudentNetwork,
        curriculum: Curriculum,
        clues: WordClues,
        text: Iterable[Sequence[str]],
    ) -> None:
        """`text` holds every word that training will show, so that clues are worked out once."""
        self.network, self._curriculum = network, curriculum
        parts = curriculum.ontonotes[1], *curriculum.tuning
        held = (tokens_of(sentence).words for part in parts for sentence in part.documents)
        written = {respell(word) for sentence in chain(text, held) for word in sentence}
        words = sorted(written | {word.lower() for word in written})
        self._numbers = {word: number for number, word in enumerate(words)}
        self._pieces, self._traits = clues.of(words)
        signature = [tf.TensorSpec([None] * rank, tf.int64) for rank in (3, 2, 2)]
        self._infer = tf.function(lambda *batch: network(*batch), signature)

    def inputs(self, sentences: Sequence[Sequence[str]]) -> list[Any]:
        """The network's input for sentences of one length, as `readable` gives them."""
        numbers = np.array([[self._numbers[word] for word in words] for words in sentences])
        distinct, rows = np.unique(numbers, return_inverse=True)
        return [self._pieces[distinct], self._traits[distinct], rows.reshape(numbers.shape)]

    def development_f1(self) -> float:
        """The mean of its F1 in finding mentions and its accuracy in typing them."""
        curriculum = self._curriculum
        pooled, allowed = self.tuning_mentions()
        typing = accuracy(self.network.typer(pooled)[0], allowed)
        console.print(f"types on the tuning sets {typing:.2f}")
        return (finding_f1(self._scores, curriculum.ontonotes[1], curriculum.tuning) + typing) / 2

    def tuning_mentions(self) -> tuple[Floats, Any]:
        """What its typer sees of the tuning sets' mentions, and their right types."""
        pooled = [
            pool(states, [len(states)], [entity._span for entity in sentence.entities])
            for part in self._curriculum.tuning
            for sentence, states in zip(part.documents, self._states(part), strict=True)
            if sentence.entities
        ]
        allowed = [example.allowed for example in self._curriculum.tuning_examples]
        return np.concatenate(pooled), np.stack(allowed)

    def _states(self, part: Sentences) -> list[Floats]:
        words = [readable(tokens_of(sentence).words) for sentence in part.documents]
        return predict(
            lambda batch: self._infer(*self.inputs([words[n] for n in batch])), map(len, words)
        )

    def _scores(self, part: Sentences) -> list[Floats]:
        states = self._states(part)
        scores = np.asarray(self.network.softmax(np.concatenate(states)))
        return np.split(scores, np.cumsum([len(rows) for rows in states])[:-1])
