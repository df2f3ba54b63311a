"""Translation by a language model, through LiteLLM."""

from .models import Models

__all__ = ["Models"]
