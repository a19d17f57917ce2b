"""A small RoBERTa with random weights, in the files that Hugging Face serves."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import ByteLevelBPETokenizer
from tokenizers.processors import RobertaProcessing

WIDTH, HEADS, LAYERS = 256, 4, 2


def write_checkpoint(folder, texts):
    """Returns the weights."""
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(texts, 500, special_tokens=["<s>", "<pad>", "</s>"])
    tokenizer.post_processor = RobertaProcessing(("</s>", 2), ("<s>", 0))
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {"model_type": "roberta", "pad_token_id": 1, "layer_norm_eps": 1e-5}
    config |= {"hidden_size": WIDTH, "num_attention_heads": HEADS, "num_hidden_layers": LAYERS}
    (folder / "config.json").write_text(json.dumps(config))

    random = np.random.default_rng(0)
    tables = {"word": tokenizer.get_vocab_size(), "position": 514, "token_type": 1}
    weights = {
        f"embeddings.{name}_embeddings.weight": random.normal(0, 1 + (name == "word"), (n, WIDTH))
        for name, n in tables.items()
    }
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        denses = [f"attention.self.{role}" for role in ("query", "key", "value")]
        for name in [*denses, "attention.output.dense", "intermediate.dense", "output.dense"]:
            weights[f"{layer}.{name}.weight"] = random.normal(0, WIDTH**-0.5, (WIDTH, WIDTH))
            weights[f"{layer}.{name}.bias"] = random.normal(0, 0.1, WIDTH)
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = random.normal(1, 0.1, WIDTH)
        weights[f"{name}.LayerNorm.bias"] = random.normal(0, 0.1, WIDTH)
    tensors = {f"roberta.{name}": array.astype(np.float32) for name, array in weights.items()}
    save_file(tensors, folder / "model.safetensors")
    return weights
