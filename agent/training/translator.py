"""KG-MT's knowledge-enhanced translator (sections 3.2 and 3.3)."""

import random
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...documents import InputError
from ...documents.extras import require_extra
from ..entities.graph.items import Item
from ..entities.graph.store import Graph
from ..languages import language
from ..llm.request import digest
from ..neural.framing import ARROW, KG, Framing, as_model_writes, check_family, teach_pair
from ..neural.hub import lasting_name, log, model_folder, read_config
from ..neural.tokeniser import Tokeniser, export_tokeniser
from ..settings import Settings
from ..translators import DEFAULT_NMT, MOST_KNOWLEDGE, Knowledge
from .data import Pair, read_pairs, read_parallel
from .plan import FUSIONS, Noise, Schedule, Trained
from .retriever import homonyms
from .running import claim_folder, linked_items, run_trainer, trainer_arguments

_MOST_TOKENS = 512


def shown_knowledge(graph: Graph, pairs: Sequence[Pair], noise: Noise, seed: int) -> list[list[Knowledge]]:
    """What each sentence is shown: its own entities, less the missing and with the wrong."""
    items, chance = linked_items(graph, pairs), random.Random(seed)
    everything = sorted(items.values(), key=lambda item: item.id)

    def known(item: Item, pair: Pair) -> Knowledge | None:
        return Knowledge.of(item, pair.source_language, pair.target_language)

    shown: list[list[Knowledge]] = []
    for pair in pairs:
        gold = [items[id_] for id_ in pair.entities if id_ in items]
        chosen = [item for item in gold if chance.random() >= noise.missing]
        if chance.random() < noise.wrong:
            alike = [
                e for item in gold for e in homonyms(graph, item, pair.source_language) if known(e, pair)
            ]
            wrong = chance.choice([*alike, chance.choice(everything)])
            if wrong.id not in pair.entities:
                chosen.insert(chance.randint(0, len(chosen)), wrong)
        shown.append([found for item in chosen if (found := known(item, pair))][:MOST_KNOWLEDGE])
    return shown


def _framings(
    base: str, config: Any, tokenizer: Any, pairs: Sequence[Pair], chosen: bool
) -> dict[tuple[object, ...], Framing]:
    """By pair of languages. Those that the model lacks are left out, unless the user chose them."""
    with tempfile.TemporaryDirectory() as folder:
        export_tokeniser(tokenizer, Path(folder))
        tokeniser = Tokeniser(Path(folder))
    framings: dict[tuple[object, ...], Framing] = {}
    for source, target in dict.fromkeys((pair.source_language, pair.target_language) for pair in pairs):
        if chosen:
            teach_pair(config, source, target)
        try:
            framings[source, target] = Framing.of(base, config.to_dict(), tokeniser, source, target)
        except InputError:
            if chosen:
                raise
            log.warning(f"{base} lacks {source.name} to {target.name}, so those sentences are left out.")
    if not framings:
        raise InputError(
            f"There is nothing for {base} to learn from; check the data, and choose a language with --to."
        )
    return framings


def train_translator(
    data: Iterable[str | Path],
    out: str | Path,
    settings: Settings | None = None,
    schedule: Schedule | None = None,
    *,
    base: str = DEFAULT_NMT,
    fusion: str = "both",
    languages: Sequence[str] = (),
    parallel: Iterable[str | Path] = (),
    noise: Noise | None = None,
) -> Trained:
    """`settings.encoder`, or else the dense index's, gives the vectors for implicit knowledge."""
    require_extra("train", "Training", "accelerate", "datasets")
    if fusion not in FUSIONS:
        raise InputError(f"{fusion!r} is not a known fusion; choose {', '.join(FUSIONS)}.")
    settings, schedule, noise, out = (
        settings or Settings(),
        schedule or Schedule(),
        noise or Noise(),
        Path(out),
    )
    codes = {language(name).code for name in languages}
    pairs = [pair for pair in read_pairs(data) if not codes or pair.target_language.code in codes]
    folder = model_folder(base)
    check_family(base, read_config(folder))

    from ..entities.graph.dense import chosen_encoder
    from ..neural.fusion import collate, load_seq2seq, padded
    from ..neural.runtime import load_tokenizer, quiet_transformers

    transformers = quiet_transformers()
    transformers.set_seed(schedule.seed)
    tokenizer, config = load_tokenizer(folder), transformers.AutoConfig.from_pretrained(folder)
    explicit, implicit = fusion in ("both", "explicit"), fusion in ("both", "implicit")
    if explicit:
        tokenizer.add_tokens([KG, ARROW], special_tokens=True)
    framings = _framings(base, config, tokenizer, pairs, bool(codes))
    pairs = [pair for pair in pairs if pair[2:4] in framings]
    plain = [pair for file in parallel for pair in read_parallel(Path(file), {p[2:4] for p in pairs})]
    pairs += random.Random(schedule.seed).sample(plain, min(len(plain), len(pairs)))
    with Graph(settings.graph_path) as graph:
        shown = shown_knowledge(graph, pairs, noise, schedule.seed)

    had_projection = getattr(config, "kg_mt", {}).get("vector_size")
    config.kg_mt, vectors = {"explicit": explicit}, {}
    if implicit:
        encoder, passages = chosen_encoder(settings), sorted({k.passage for known in shown for k in known})
        matrix = encoder.vectors([*passages, ""])
        vectors = dict(zip(passages, matrix, strict=False))
        config.kg_mt |= {
            "vector_size": matrix.shape[1],
            "encoder": lasting_name(encoder.name),
            "encoder_fingerprint": encoder.fingerprint,
        }
    claim_folder(
        out, schedule, {"base": base, **config.kg_mt, **asdict(noise), "data": digest(repr((pairs, shown)))}
    )

    rows: list[dict[str, Any]] = []
    for pair, known in zip(pairs, shown, strict=True):
        framing = framings[pair[2:4]]
        here, there = (
            as_model_writes(side).in_script for side in (pair.source_language, pair.target_language)
        )
        names = [(here(k.source), there(k.target)) for k in known] if explicit else ()
        source, target = framing.source(here(pair.source), names), framing.target(there(pair.target))
        if max(len(source), len(target)) <= _MOST_TOKENS:
            ids = tokenizer.convert_tokens_to_ids
            entities = [vectors[k.passage] for k in known if implicit]
            rows.append({"input_ids": ids(source), "labels": ids(target), "entities": entities})
    if len(rows) < len(pairs):
        log.warning(f"{len(pairs) - len(rows):,} pairs are over {_MOST_TOKENS} tokens, and are left out.")

    model = load_seq2seq(folder, config, dtype="float32")
    if len(tokenizer) > config.vocab_size:
        model.resize_token_embeddings(len(tokenizer))
    if implicit and not had_projection:
        model.entity_projection.reset_parameters()

    def batch(chosen: Sequence[dict[str, Any]]) -> dict[str, Any]:
        inputs = collate(config, [row["input_ids"] for row in chosen], [row["entities"] for row in chosen])
        return inputs | {"labels": padded([row["labels"] for row in chosen], -100)}

    arguments = transformers.TrainingArguments(
        **trainer_arguments(schedule, out),
        remove_unused_columns=False,
        train_sampling_strategy="group_by_length",
    )
    trainer = transformers.Trainer(model, arguments, data_collator=batch, train_dataset=rows)
    trainer.model_accepts_loss_kwargs = False  # These models average their own loss.
    trained = run_trainer(trainer, out)
    if trainer.is_world_process_zero():
        export_tokeniser(tokenizer, out)
    return trained
