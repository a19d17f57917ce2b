"""An outside system at its simplest: two capitalised words are a person. Filters JSON Lines."""

import json
import sys
from itertools import groupby

for line in sys.stdin:
    words = json.loads(line)["tokens"]
    entities, start = [], 0
    for is_capitalised, run in groupby(words, key=str.istitle):
        end = start + len(list(run))
        if is_capitalised and end - start == 2:
            entities.append({"token_start": start, "token_end": end, "types": ["/person"]})
        start = end
    print(json.dumps({"tokens": words, "entities": entities}))
