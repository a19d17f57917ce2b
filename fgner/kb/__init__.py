"""Wikidata's items and a user's own, from files or a query service, through one SQLite cache."""

from fgner.kb.item import Item, Match
from fgner.kb.knowledge_base import KnowledgeBase

WIKIDATA_ENDPOINT = "https://query.wikidata.org/sparql"

__all__ = ["WIKIDATA_ENDPOINT", "Item", "KnowledgeBase", "Match"]
