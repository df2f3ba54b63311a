"""Training KG-MT's retriever and translator, with the trainers of transformers and sentence-transformers."""

from .plan import DEFAULT_RETRIEVER, FUSIONS, NEGATIVES, Noise, Schedule, Trained

__all__ = ["DEFAULT_RETRIEVER", "FUSIONS", "NEGATIVES", "Noise", "Schedule", "Trained"]
