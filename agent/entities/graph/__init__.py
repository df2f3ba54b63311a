"""The knowledge graph: its store, its sources, and retrieval from it."""
