"""CTranslate2: where it runs, and the one-time conversion of a model for it."""

import os
import shutil
from collections.abc import Sequence, Sized
from pathlib import Path
from typing import Any

from ...documents import InputError
from ..redaction import describe_error
from .hub import fingerprint, log, read_config
from .tokeniser import export_tokeniser

CLASSIFIER = "classifier.npz"
_MOST_WORKERS = 4


def device() -> str:
    import ctranslate2

    chosen = os.environ.get("TRANSCREATE_DEVICE") or (
        "cuda" if ctranslate2.get_cuda_device_count() else "cpu"
    )
    if chosen not in ("cpu", "cuda"):
        raise InputError(f"TRANSCREATE_DEVICE is {chosen!r}; set it to cpu or cuda.")
    return chosen


def precision(folder: Path) -> str:
    import ctranslate2

    if device() == "cpu":
        return "int8"
    # T5's activations overflow float16.
    half = "bfloat16" if read_config(folder).get("model_type") in ("t5", "mt5") else "float16"
    return half if half in ctranslate2.get_supported_compute_types("cuda") else "float32"


def options(folder: Path) -> dict[str, Any]:
    """Batches side by side use the cores far better than one batch spread across them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    cores = (
        int(limit) if (limit := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(limit) else cores
    )
    workers = min(cores, _MOST_WORKERS) if device() == "cpu" else 2
    return {
        "device": device(),
        "compute_type": precision(folder),
        "inter_threads": workers,
        "intra_threads": max(cores // workers, 1),
    }


def by_length(texts: Sequence[Sized], room: int) -> list[list[int]]:
    """Places in `texts`, longest first, in batches that hold `room` tokens once padded."""
    batches: list[list[int]] = []
    for at in sorted(range(len(texts)), key=lambda at: -len(texts[at])):
        if not batches or (len(batches[-1]) + 1) * len(texts[batches[-1][0]]) > room:
            batches.append([])
        batches[-1].append(at)
    return batches


def converted(name: str, folder: Path, home: Path) -> Path:
    from filelock import FileLock

    target = home / "models" / f"{fingerprint(folder)}-{precision(folder)}"
    if target.is_dir():
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.is_dir():
            log.warning(f"Converting {name} for CTranslate2, once.")
            draft = target.with_suffix(".draft")
            try:
                _convert(folder, draft)
                draft.rename(target)
            except Exception as error:  # transformers, safetensors and the converter each have their own.
                raise InputError(
                    f"{name} could not be converted ({describe_error(error)}); check its files and the free space."
                ) from error
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return target


def quiet_transformers() -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def load_tokenizer(folder: Path) -> Any:
    """transformers' own, with two gaps mended that would spoil conversion and training."""
    tokenizer = quiet_transformers().AutoTokenizer.from_pretrained(folder)
    # M2M-100 keeps its language tags outside its vocabulary, where a new token would take their ids.
    tokenizer.add_tokens(list(getattr(tokenizer, "lang_token_to_id", ())), special_tokens=True)
    if read_config(folder).get("model_type") == "mbart":
        tokenizer.bos_token = "<s>"
    return tokenizer


def _convert(folder: Path, target: Path) -> None:
    import numpy as np
    from ctranslate2.converters import TransformersConverter

    transformers, config = quiet_transformers(), read_config(folder)
    tokenizer = load_tokenizer(folder)
    if hasattr(tokenizer, "num_madeup_words"):
        # M2M-100 pads its vocabulary, and tokens added in training take some of that padding.
        tokenizer.num_madeup_words = config["vocab_size"] - len(tokenizer.get_vocab())

    class Converter(TransformersConverter):
        def load_model(self, model_class: Any, model_name_or_path: str, **options: Any) -> Any:
            model = super().load_model(model_class, model_name_or_path, **options)
            if config["model_type"] == "mbart":
                # The converter takes any mBART whose config does not say otherwise for mBART-25.
                model.config.tokenizer_class, model.config.normalize_before = "MBart50Tokenizer", True
            return model

        def load_tokenizer(self, *_: object, **__: object) -> Any:
            return tokenizer

    Converter(str(folder)).convert(str(target), quantization=precision(folder), force=True)
    export_tokeniser(tokenizer, target)
    if any(name.endswith("ForTokenClassification") for name in config.get("architectures", ())):
        head = transformers.AutoModelForTokenClassification.from_pretrained(folder).classifier.float()
        np.savez(target / CLASSIFIER, weight=head.weight.detach().numpy(), bias=head.bias.detach().numpy())
