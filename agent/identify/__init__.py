"""Find the culture-specific items in a dish's name, and say how figurative it is."""

from .identifier import Identifier

__all__ = ["Identifier"]
