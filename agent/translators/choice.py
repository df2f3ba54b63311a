"""The translator that a name stands for."""

from typing import TYPE_CHECKING

from ..settings import Settings
from ..workspace import Workspace
from .base import DEFAULT_NMT, SERVICES, Translator

if TYPE_CHECKING:
    from ..llm import Models


def open_translator(settings: Settings, workspace: Workspace, models: "Models") -> Translator:
    """From `settings.source` to `settings.to`. Each back end is imported only when it is chosen."""
    from ..languages import language

    source, target = language(settings.source or "zh"), language(settings.to)
    if settings.model:
        from .prompted import PromptedTranslator

        return PromptedTranslator(settings.model, models, source, target, settings, workspace)
    if (settings.nmt or "").lower() in SERVICES:
        from .services import ServiceTranslator

        return ServiceTranslator((settings.nmt or "").lower(), source, target, settings, workspace)
    from .local import LocalTranslator

    return LocalTranslator(settings.nmt or DEFAULT_NMT, source, target, settings)
