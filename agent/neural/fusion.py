"""KG-MT's implicit knowledge: entity vectors, projected and prepended to the encoder's states."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers.modeling_outputs import BaseModelOutput

from .runtime import quiet_transformers


@cache
def _with_fusion(base: Any) -> Any:
    """A subclass, so that transformers saves, loads, resumes and distributes it as it does the base."""

    class Fused(base):
        def __init__(self, config: Any) -> None:
            super().__init__(config)
            self.entity_projection = torch.nn.Linear(config.kg_mt["vector_size"], config.d_model)

        def fuse(
            self,
            input_ids: torch.Tensor,
            attention_mask: torch.Tensor,
            entity_vectors: torch.Tensor,
            entity_mask: torch.Tensor,
        ) -> dict[str, Any]:
            """What `forward` and `generate` take in place of the source tokens."""
            states = self.get_encoder()(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
            entities = self.entity_projection(entity_vectors.to(self.entity_projection.weight.dtype))
            joined: Any = torch.cat([entities.to(states.dtype), states], dim=1)
            return {
                "encoder_outputs": BaseModelOutput(last_hidden_state=joined),
                "attention_mask": torch.cat([entity_mask, attention_mask], dim=1),
            }

        def forward(
            self,
            input_ids: Any = None,
            attention_mask: Any = None,
            entity_vectors: Any = None,
            entity_mask: Any = None,
            encoder_outputs: Any = None,
            **others: Any,
        ) -> Any:
            source = {"encoder_outputs": encoder_outputs, "attention_mask": attention_mask}
            if encoder_outputs is None:
                source = self.fuse(input_ids, attention_mask, entity_vectors, entity_mask)
            return super().forward(**source, **others)

    # transformers finds a model's loss and weight conversions by these names.
    Fused.__name__, Fused.__module__ = base.__name__, base.__module__
    return Fused


def load_seq2seq(folder: Path, config: Any = None, **options: Any) -> Any:
    """The model in a folder, with the projection if its config asks for implicit knowledge."""
    transformers = quiet_transformers()
    config = config or transformers.AutoConfig.from_pretrained(folder)
    base = transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING[type(config)]
    implicit = getattr(config, "kg_mt", {}).get("vector_size")
    return (_with_fusion(base) if implicit else base).from_pretrained(folder, config=config, **options)


def padded(rows: Sequence[Sequence[int]], filler: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], dtype=torch.long)


def collate(
    config: Any, sources: Sequence[Sequence[int]], vectors: Sequence[Sequence[np.ndarray]]
) -> dict[str, torch.Tensor]:
    """A batch whose sentences may differ in length and in their number of entities."""
    batch = {
        "input_ids": padded(sources, config.pad_token_id),
        "attention_mask": padded([[1] * len(ids) for ids in sources], 0),
    }
    if size := getattr(config, "kg_mt", {}).get("vector_size"):
        # Never empty, or the projection would miss a gradient and stall the other GPUs.
        block = np.zeros((len(sources), max(1, *map(len, vectors)), size), np.float32)
        for row, entities in zip(block, vectors, strict=True):
            row[: len(entities)] = np.reshape(entities, (-1, size))
        counts = torch.tensor([len(entities) for entities in vectors])
        batch["entity_vectors"] = torch.from_numpy(block)
        batch["entity_mask"] = (torch.arange(block.shape[1]) < counts[:, None]).long()
    return batch
