"""What both trainers share: their arguments, the output folder, and resuming."""

import json
import os
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...documents import InputError, write_whole
from ..entities.graph.items import Item
from ..entities.graph.store import Graph
from ..neural import runtime
from ..neural.hub import log
from .data import Pair
from .plan import Schedule, Trained

_RECORD, _CHECKPOINTS = "training.json", "checkpoints"
_STEPS_BETWEEN_LOGS = 20


def trainer_arguments(schedule: Schedule, out: Path) -> dict[str, Any]:
    import torch

    on_gpu = runtime.device() == "cuda" and torch.cuda.is_available()
    mixed = on_gpu if schedule.mixed_precision is None else schedule.mixed_precision
    bf16 = mixed and (not on_gpu or torch.cuda.is_bf16_supported())
    return {
        "output_dir": str(out / _CHECKPOINTS),
        "learning_rate": schedule.learning_rate,
        "per_device_train_batch_size": max(schedule.batch_size // int(os.environ.get("WORLD_SIZE", 1)), 1),
        "num_train_epochs": schedule.epochs,
        "max_steps": schedule.max_steps or -1,
        "save_steps": schedule.save_steps,
        "save_total_limit": 2,
        "logging_steps": _STEPS_BETWEEN_LOGS,
        "bf16": bf16,
        "fp16": mixed and not bf16,
        "use_cpu": not on_gpu,
        "dataloader_pin_memory": on_gpu,
        "seed": schedule.seed,
        "report_to": "none",
        "disable_tqdm": True,
    }


def linked_items(graph: Graph, pairs: Iterable[Pair]) -> dict[str, Item]:
    items = graph.by_id({id_ for pair in pairs for id_ in pair.entities})
    if not items:
        raise InputError("None of the data's entities is in the graph; run transcreate kg import first.")
    return items


def claim_folder(out: Path, schedule: Schedule, recipe: Mapping[str, object]) -> None:
    """The folder must be empty, or hold an unfinished run of the same data and settings."""
    record = json.dumps({**recipe, **asdict(schedule)}, indent=2).encode()
    if out.is_file() or (out / "config.json").exists():
        raise InputError(f"{out} holds a model or is a file; choose another --out.")
    out.mkdir(parents=True, exist_ok=True)
    has_progress = any(out.glob(f"{_CHECKPOINTS}/*"))
    foreign = any(path.name not in (_RECORD, _CHECKPOINTS) for path in out.glob("[!.]*"))
    if foreign or (
        has_progress and not ((out / _RECORD).exists() and (out / _RECORD).read_bytes() == record)
    ):
        raise InputError(f"{out} holds other files, or a run with other settings; choose another --out.")
    write_whole(out / _RECORD, record)


def run_trainer(trainer: Any, out: Path) -> Trained:
    """Train from the last whole checkpoint, and save the model in `out`."""
    from transformers import PrinterCallback, TrainerCallback, set_seed

    class SeedAndReport(TrainerCallback):
        def on_epoch_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
            # Grouping by length draws on the global generator, so a resumed epoch would take another order.
            set_seed(args.seed + int(state.epoch or 0))

        def on_log(self, args: Any, state: Any, control: Any, logs: Any = None, **_: Any) -> None:
            if state.is_world_process_zero and "loss" in logs:
                log.warning(
                    f"Step {state.global_step:,} of {state.max_steps:,}: loss {float(logs['loss']):.3f}"
                )

    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(SeedAndReport)
    whole = [state.parent for state in out.glob(f"{_CHECKPOINTS}/checkpoint-*/trainer_state.json")]
    last = max(whole, key=lambda folder: int(folder.name.rpartition("-")[2]), default=None)
    if last:
        log.warning(f"Resuming from {last}.")
    done = trainer.train(resume_from_checkpoint=last and str(last))
    trainer.save_model(str(out))
    trainer.accelerator.wait_for_everyone()
    if trainer.is_world_process_zero():
        (out / "training_args.bin").unlink(missing_ok=True)  # A pickle; training.json says the same.
        shutil.rmtree(out / _CHECKPOINTS, ignore_errors=True)
    return Trained(len(trainer.train_dataset), done.global_step, done.training_loss)
