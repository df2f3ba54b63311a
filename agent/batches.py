"""The batch jobs: take a provider's results in, or do the whole exchange through the openai package."""

from pathlib import Path

from .llm.batch import BatchReport, import_results
from .llm.batch_service import BatchService, BatchStatus
from .settings import Settings
from .workspace import Workspace, write_output


def import_batch(requests: str | Path, results: str | Path, settings: Settings | None = None) -> BatchReport:
    with Workspace((settings or Settings()).home) as workspace:
        return import_results(workspace, Path(requests), Path(results))


def submit_batch(requests: str | Path, settings: Settings) -> BatchStatus:
    with Workspace(settings.home) as workspace:
        return BatchService(workspace, Path(requests), settings.api_base).submit()


def batch_status(requests: str | Path, settings: Settings) -> BatchStatus:
    with Workspace(settings.home) as workspace:
        return BatchService(workspace, Path(requests), settings.api_base).status()


def collect_batch(requests: str | Path, settings: Settings, *, force: bool = False) -> BatchReport:
    """Download the results, keep them beside the requests as NAME.results.jsonl, and import them."""
    path, results = Path(requests), Path(requests).with_suffix(".results.jsonl")
    with Workspace(settings.home) as workspace:
        write_output(
            workspace, results, BatchService(workspace, path, settings.api_base).results(), force=force
        )
        return import_results(workspace, path, results)
