"""Check the GPU's results against the CPU's, and time NLLB-600M's architecture against stock generate.

python -m benchmarks.gpu

The weights are random, so nothing is downloaded. Without a GPU it times the CPU, and checks nothing.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
import transformers

from tests import tiny_models
from transcreate.agent.neural import runtime
from transcreate.agent.neural.fusion import load_seq2seq
from transcreate.agent.neural.generators import Generator, load_generator
from transcreate.agent.neural.tokeniser import END, export_tokeniser

NLLB_600M = {
    "vocab_size": 256_206,
    "d_model": 1024,
    "encoder_layers": 12,
    "decoder_layers": 12,
    "encoder_attention_heads": 16,
    "decoder_attention_heads": 16,
    "encoder_ffn_dim": 4096,
    "decoder_ffn_dim": 4096,
    "max_position_embeddings": 1024,
    "init_std": 0.02,
}
SOURCE_TOKENS, OUTPUT_TOKENS, STOCK_BATCH, BEAMS, VECTOR_SIZE = 24, 32, 32, 2, 384
TARGET = "deu_Latn"


def with_fusion(plain: Path, folder: Path) -> Path:
    config = transformers.AutoConfig.from_pretrained(plain)
    config.kg_mt = {"explicit": False, "vector_size": VECTOR_SIZE}
    model = load_seq2seq(plain, config)
    model.entity_projection.reset_parameters()
    model.save_pretrained(folder)
    export_tokeniser(runtime.load_tokenizer(plain), folder)
    return folder


def on_device(device: str, folder: Path, home: Path) -> Generator:
    os.environ["TRANSCREATE_DEVICE"] = device
    return load_generator(folder.name, folder, home)


def entity_vectors(count: int) -> list[np.ndarray]:
    """From none to three for each sentence."""
    return [np.random.default_rng(at).normal(0, 0.05, (at % 4, VECTOR_SIZE)) for at in range(count)]


def devices_agree(home: Path) -> bool:
    """On a small model that has learnt its sentences: random weights would tie, and rounding would decide."""
    lessons = [("eng_Latn", f"Table {n}.", TARGET, f"Tisch {n * 37}.") for n in range(12)]
    plain = tiny_models.teach(tiny_models.nllb(home / "small"), lessons)
    sources = [["eng_Latn", *f"▁{source}".replace(" ", "▁"), END] for _, source, *_ in lessons]
    agreed = True
    for folder in (plain, with_fusion(plain, home / "small-fused")):
        results = []
        for device in ("cpu", "cuda"):
            generator = on_device(device, folder, home)
            outputs = generator.generate(sources, entity_vectors(len(sources)), [TARGET], BEAMS, 64)
            results.append([generator.tokeniser.text(tokens) for tokens, _ in outputs])
        same = sum(cpu == gpu for cpu, gpu in zip(*results, strict=True))
        print(f"{folder.name}: {same} of {len(sources)} translations are the same on both devices")
        agreed = agreed and same == len(sources)
    return agreed


def throughput(run: Callable[[list[list[str]]], list[int]], sources: list[list[str]]) -> float:
    """Sentences a second, after a warm-up. `run` gives the length of each output."""
    run(sources[:2])
    started = time.perf_counter()
    if (lengths := set(run(sources))) != {OUTPUT_TOKENS}:
        sys.exit(f"The outputs have {lengths} tokens, not {OUTPUT_TOKENS}, so the times cannot be compared.")
    return len(sources) / (time.perf_counter() - started)


def stock(folder: Path, device: str) -> Callable[[list[list[str]]], list[int]]:
    ids = runtime.load_tokenizer(folder).convert_tokens_to_ids
    model = load_seq2seq(folder, dtype="float16" if device == "cuda" else "float32").to(device)
    fixed = {
        "min_new_tokens": OUTPUT_TOKENS,
        "max_new_tokens": OUTPUT_TOKENS,
        "forced_bos_token_id": ids(TARGET),
    }

    def run(sources: list[list[str]]) -> list[int]:
        batches = torch.tensor([ids(tokens) for tokens in sources], device=device).split(STOCK_BATCH)
        return [
            len(row) - 1
            for batch in batches
            for row in model.generate(batch, num_beams=BEAMS, **fixed).tolist()
        ]

    return run


def ours(generator: Generator) -> Callable[[list[list[str]]], list[int]]:
    def run(sources: list[list[str]]) -> list[int]:
        outputs = generator.generate(
            sources, entity_vectors(len(sources)), [TARGET], BEAMS, OUTPUT_TOKENS + 2
        )
        return [len(tokens) for tokens, _ in outputs]

    return run


def main() -> int:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=2_048 if device == "cuda" else 64)
    count, dice = parser.parse_args().sentences, random.Random(0)
    sources = [
        ["eng_Latn", *dice.choices(tiny_models.ALPHABET, k=SOURCE_TOKENS - 2), END] for _ in range(count)
    ]
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        agreed = device == "cpu" or devices_agree(home)
        plain = tiny_models.nllb(home / "nllb", **NLLB_600M)
        hardware = torch.cuda.get_device_name() if device == "cuda" else "CPU"
        peer = throughput(stock(plain, device), sources)
        print(f"{hardware}; stock generate: {peer:.1f} sentences a second")
        for name, model in (("plain or explicit", plain), ("implicit", with_fusion(plain, home / "fused"))):
            speed = throughput(ours(on_device(device, model, home)), sources)
            print(f"{name}: {speed:.1f} a second, {speed / peer:.2f} times as fast")
    return int(not agreed)


if __name__ == "__main__":
    sys.exit(main())
