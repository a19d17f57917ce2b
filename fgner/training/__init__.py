"""Turns corpora into model folders. Only this and the ELMo encoders import TensorFlow."""
