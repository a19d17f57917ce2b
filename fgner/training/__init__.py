"""Turns corpora into model folders. The only part, with the ELMo encoders, that imports TensorFlow."""
