"""The knowledge graph: its store, its sources, and retrieval from it."""

from .dense import build_index
from .importer import GraphImport, import_graph

__all__ = ["GraphImport", "build_index", "import_graph"]
