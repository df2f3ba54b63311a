"""How often the right entity is among those retrieved."""

from .base import MetricUnavailable, Pairs, Scores, mean


def hits(rank: int, pairs: Pairs) -> Scores:
    if not any(example.entities and prediction.entities is not None for example, prediction in pairs):
        raise MetricUnavailable("Hits need data with entity ids, and a system that retrieves.")
    values = [
        not set(example.entities).isdisjoint((prediction.entities or ())[:rank]) if example.entities else None
        for example, prediction in pairs
    ]
    return mean(values, f"share of sentences whose entity is among the first {rank} retrieved")
