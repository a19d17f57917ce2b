"""Finds mentions: tokens, tag sequences and spans."""
