"""Tag exported sentences with a spaCy model: MODEL SENTENCES OUTPUT. It does not need fgner."""

import json
import sys
from pathlib import Path

model, sentences, output = sys.argv[1:]
try:
    import spacy

    nlp = spacy.load(model, exclude=["tagger", "parser", "attribute_ruler", "lemmatizer"])
except (ImportError, OSError):
    sys.exit(
        f"fgner: {sys.executable} cannot load spaCy's {model}; set `spacy_python` to a Python"
        " that has it, or run with --sdm conda"
    )

with Path(sentences).open(encoding="utf-8") as lines:
    given = [json.loads(line)["tokens"] for line in lines]
documents = nlp.pipe((spacy.tokens.Doc(nlp.vocab, words) for words in given), batch_size=64)
with Path(output).open("w", encoding="utf-8") as file:
    for words, document in zip(given, documents, strict=True):
        entities = [
            {"token_start": span.start, "token_end": span.end, "coarse": span.label_}
            for span in document.ents
        ]
        print(json.dumps({"tokens": words, "entities": entities}), file=file)
