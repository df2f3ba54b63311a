"""KG-MT's knowledge retriever (section 3.1): a bi-encoder, with homonyms as hard negatives."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ...documents import InputError
from ...documents.extras import require_extra
from ..entities.graph.items import Item
from ..entities.graph.store import Graph
from ..entities.graph.words import name_key
from ..languages import Language
from ..llm.request import digest
from ..neural.hub import model_folder
from ..settings import Settings
from .data import Pair, read_pairs
from .plan import DEFAULT_RETRIEVER, NEGATIVES, Schedule, Trained
from .running import claim_folder, linked_items, run_trainer, trainer_arguments


def homonyms(graph: Graph, item: Item, wanted: Language) -> list[Item]:
    return [other for other in graph.named(name_key(item.name(wanted) or ""), wanted) if other.id != item.id]


def retriever_rows(graph: Graph, pairs: Sequence[Pair], negatives: int, seed: int) -> Iterator[list[str]]:
    """A sentence, a relevant entity, and irrelevant ones: its homonyms, made up with random entities."""
    items, chance, last = linked_items(graph, pairs), random.Random(seed), graph.last_number
    for (sentence, wanted), ids in {(p.source, p.source_language): p.entities for p in pairs}.items():
        relevant = [items[id_] for id_ in ids if id_ in items]
        for item in relevant:
            hard = homonyms(graph, item, wanted)
            chance.shuffle(hard)
            others = [*graph.by_number(chance.sample(range(1, last + 1), min(4 * negatives, last))).values()]
            chance.shuffle(others)
            # A homonym that reads the same as the right entity could teach nothing.
            right = {entity.passage(wanted) for entity in relevant}
            wrong = [
                *dict.fromkeys(text for e in (*hard, *others) if (text := e.passage(wanted)) not in right)
            ]
            if wrong or not negatives:
                yield [sentence, item.passage(wanted), *(wrong * negatives)[:negatives]]


def train_retriever(
    data: Iterable[str | Path],
    out: str | Path,
    settings: Settings | None = None,
    schedule: Schedule | None = None,
    *,
    base: str = DEFAULT_RETRIEVER,
    negatives: int = NEGATIVES,
) -> Trained:
    require_extra("train", "Training", "accelerate", "datasets")
    settings, schedule, out = settings or Settings(), schedule or Schedule(), Path(out)
    with Graph(settings.graph_path) as graph:
        rows = list(retriever_rows(graph, read_pairs(data), negatives, schedule.seed))
    if not rows:
        raise InputError("The graph has no other entities to serve as negatives; import more.")
    folder = model_folder(base)
    claim_folder(out, schedule, {"base": base, "negatives": negatives, "data": digest(rows)})

    from ..neural.encoders import MOST_TOKENS
    from ..neural.runtime import quiet_transformers

    quiet_transformers().set_seed(schedule.seed)
    import datasets
    import sentence_transformers
    from sentence_transformers.sentence_transformer.losses import MultipleNegativesRankingLoss

    datasets.disable_progress_bars()
    library: Any = sentence_transformers
    model = library.SentenceTransformer(str(folder), device="cpu")
    model.max_seq_length = MOST_TOKENS
    model.model_card_data.local_files_only, model.model_card_data.generate_widget_examples = True, False
    columns = ["sentence", "relevant", *(f"irrelevant_{n}" for n in range(negatives))]
    trainer = library.SentenceTransformerTrainer(
        model=model,
        # Two sentences about one entity in a batch would each be the other's negative.
        args=library.SentenceTransformerTrainingArguments(
            **trainer_arguments(schedule, out), batch_sampler="no_duplicates"
        ),
        train_dataset=datasets.Dataset.from_list([dict(zip(columns, row, strict=True)) for row in rows]),
        loss=MultipleNegativesRankingLoss(model),
    )
    return run_trainer(trainer, out)
