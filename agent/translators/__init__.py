"""Translators behind one interface: local neural models, any LiteLLM model, Google and DeepL."""

from .base import DEFAULT_NMT, MOST_KNOWLEDGE, SERVICES, Draft, Knowledge, Segment, Translator
from .choice import open_translator

__all__ = [
    "DEFAULT_NMT",
    "MOST_KNOWLEDGE",
    "SERVICES",
    "Draft",
    "Knowledge",
    "Segment",
    "Translator",
    "open_translator",
]
