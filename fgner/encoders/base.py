"""What an encoder is."""

from collections.abc import Sequence
from typing import Protocol

from fgner.document import Floats, Tokens


class Encoder(Protocol):
    dimension: int

    def encode(self, documents: Sequence[Tokens]) -> Floats:
        """A row a word, through all documents in order. No document affects another's rows."""
