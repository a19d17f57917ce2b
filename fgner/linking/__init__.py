"""Links mentions to knowledge-base items."""
