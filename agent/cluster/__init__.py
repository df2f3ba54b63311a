"""The same pipelines on Ray Data. Ray schedules and retries; one actor beside the driver holds all state."""

import logging
import os
import pickle
import socket
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from ...documents import InputError
from ...documents.extras import require_extra
from ..llm.budget import Budget, RunStopped
from ..neural.hub import lasting_name
from ..redaction import describe_error
from ..settings import Settings
from ..workspace import Workspace

Part = TypeVar("Part")
Done = TypeVar("Done")
Work = Callable[[Settings, Workspace, Budget], Callable[[Part], Done]]
"""Called once in each worker, to load what every part needs."""

_CALLS_AT_ONCE, _CONNECT_SECONDS = 1_000, 10
_MODELS = ("nmt", "encoder", "tagger_model")


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    require_extra("ray", "--ray", "ray", "pyarrow")
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    if address == "local":  # Despite its name, this keeps Ray's open ports on loopback on Linux too.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    import ray
    import ray.data

    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    if ray.is_initialized():
        yield ray
        return
    try:
        if address not in ("local", "auto"):  # Ray itself would wait for ten minutes.
            host, _, port = address.rpartition(":")
            socket.create_connection((host, int(port)), _CONNECT_SECONDS).close()
        ray.init(address, include_dashboard=False, log_to_driver=False, logging_level=logging.CRITICAL)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(
            f"There is no Ray cluster at {address} ({describe_error(error)}); run this on one of its nodes."
        ) from error
    try:
        yield ray
    finally:
        ray.shutdown()


def on_ray(
    work: Work[Part, Done], parts: Iterable[Part], settings: Settings, budget: Budget, *, neural: bool
) -> Iterator[Done]:
    """Each part's result, in order. `budget` is charged with what the workers spent."""
    # Ray reports a dead worker on standard output, where the results may be going.
    with (
        redirect_stdout(sys.stderr),
        _connected(settings.ray or "auto") as ray,
        tempfile.TemporaryDirectory() as spool,
    ):
        from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

        from .keeper import Keeper
        from .worker import Worker

        # A worker has another working folder.
        models = {name: lasting_name(model) for name in _MODELS if (model := getattr(settings, name))}
        settings, count = replace(settings, **models), 0
        for count, part in enumerate(parts, 1):
            Path(spool, str(count - 1)).write_bytes(pickle.dumps(part))
        if not count:
            return
        here = ray.get_runtime_context().get_node_id()
        placed = {"num_cpus": 0, "scheduling_strategy": NodeAffinitySchedulingStrategy(here, soft=False)}
        keeper = (
            ray.remote(Keeper).options(max_concurrency=_CALLS_AT_ONCE, **placed).remote(settings, Path(spool))
        )
        resources = ray.cluster_resources()
        gpus = int(resources.get("GPU", 0)) * neural
        numbers = ray.data.from_items([{"part": at} for at in range(count)], override_num_blocks=count)
        numbers.context.execution_options.preserve_order = True
        numbers.context.enable_progress_bars = False
        results = numbers.map(
            Worker,
            fn_constructor_args=(work, settings, keeper, here),
            compute=ray.data.ActorPoolStrategy(size=min(gpus or int(resources.get("CPU", 1)), count)),
            **({"num_gpus": 1} if gpus else {"num_cpus": 1}),
        )
        try:
            for row in results.iter_rows():
                if isinstance(done := pickle.loads(row["done"]), InputError | RunStopped):
                    raise done
                yield done
            budget.charge(ray.get(keeper.take_usage.remote()))
        finally:
            ray.kill(keeper)
