"""The Wikidata cache and its sources."""
