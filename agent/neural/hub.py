"""A model's folder, from its hub name or its path."""

import hashlib
import json
import logging
import os
import re
from pathlib import Path
from typing import Any

from ...documents import InputError
from ...documents.extras import require_extra
from ..redaction import describe_error

_WEIGHTS = (".safetensors", ".bin")
_SMALL_FILES = (".json", ".txt", ".model")
_SAMPLES, _SAMPLE_BYTES = 64, 2**16

log = logging.getLogger("transcreate")


class ModelUnavailable(InputError):
    """The model is not on this machine, and could not be downloaded."""


def require_neural_extra(job: str) -> None:
    require_extra("neural", job, "ctranslate2", "sentence_transformers", "torch", "usearch")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")


def _weights(folder: Path) -> list[Path]:
    found = ([*folder.glob("model*.safetensors")], [*folder.glob("pytorch_model*.bin")])
    return sorted(found[0] or found[1])


def model_folder(name: str) -> Path:
    """A model that has been downloaded before opens no connection."""
    require_neural_extra(f"The model {name}")
    folder = Path(name).expanduser()
    if not folder.is_dir():
        if (
            name.count("/") > 1
            or name.startswith((".", "/", "~"))
            or ("/" in name and folder.parent.is_dir())
        ):
            raise InputError(f"The folder {name} does not exist; check the path.")
        folder = downloaded(name) or _download(name)
    if not ((folder / "config.json").is_file() and _weights(folder)):
        raise InputError(f"{name} holds no transformers model; it needs config.json and the weights.")
    return folder


def downloaded(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, "config.json")
    except ValueError:
        return None
    folder = Path(config).parent if isinstance(config, str) else None
    weights = _weights(folder) if folder else []
    shards = re.search(r"-of-(\d+)", weights[0].name) if weights else None
    return folder if len(weights) == (int(shards[1]) if shards else 1) else None


def _download(name: str) -> Path:
    import huggingface_hub as hub

    try:
        listed = hub.model_info(name, files_metadata=True).siblings or []
        sizes = {file.rfilename: file.size for file in listed if not file.rfilename.startswith("onnx/")}
        kind = next((kind for kind in _WEIGHTS if any(file.endswith(kind) for file in sizes)), _WEIGHTS[0])
        weights = [file for file in sizes if file.endswith(kind) and "openvino" not in file]
        total = sum(
            sizes[file] or hub.get_hf_file_metadata(hub.hf_hub_url(name, file)).size or 0 for file in weights
        )
        log.warning(f"Downloading {name} ({total / 1e6:,.0f} MB) from Hugging Face, once.")
        # Weights come last, so that a folder that has them is whole.
        hub.snapshot_download(name, allow_patterns=[file for file in sizes if file.endswith(_SMALL_FILES)])
        return Path(hub.snapshot_download(name, allow_patterns=weights))
    except Exception as error:  # The hub's own errors, and its HTTP library's.
        raise ModelUnavailable(
            f"{name} is not a folder and could not be downloaded ({describe_error(error)}); "
            "check the name and the connection, or give a folder that holds the model."
        ) from error


def read_config(folder: Path) -> dict[str, Any]:
    try:
        return json.loads((folder / "config.json").read_bytes())
    except ValueError as error:
        raise InputError(f"{folder / 'config.json'} is damaged; save or download the model again.") from error


def fingerprint(folder: Path) -> str:
    """The same for a copy of a model, and another after training. Large weights are sampled, for speed."""
    digest = hashlib.sha256((folder / "config.json").read_bytes())
    for path in _weights(folder):
        size = path.stat().st_size
        with path.open("rb") as file:
            for offset in range(0, size, max(size // _SAMPLES, _SAMPLE_BYTES)):
                file.seek(offset)
                digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()[:20]


def lasting_name(name: str) -> str:
    """A name for a model that holds in any working folder."""
    path = Path(name).expanduser()
    return str(path.resolve()) if path.is_dir() else name
