"""The settings of a training run, apart from the libraries that take seconds to import."""

from dataclasses import dataclass

from ...documents import InputError

DEFAULT_RETRIEVER = "facebook/mcontriever"
NEGATIVES = 8
FUSIONS = ("both", "explicit", "implicit", "none")


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """The defaults are those of Conia et al., appendix C.4."""

    learning_rate: float = 1e-5
    batch_size: int = 32
    """Over all devices."""
    epochs: float = 5
    max_steps: int | None = None
    save_steps: int = 500
    mixed_precision: bool | None = None
    """By default, on a GPU only."""
    seed: int = 0

    def __post_init__(self) -> None:
        steps = 1 if self.max_steps is None else self.max_steps
        if min(self.learning_rate, self.batch_size, self.epochs, self.save_steps, steps) <= 0:
            raise InputError(
                "The learning rate, the batch size, and counts of epochs and steps must be above zero."
            )


@dataclass(frozen=True)
class Noise:
    """A retriever errs, so the translator must learn to pass over a wrong entity and to do without one."""

    wrong: float = 0.2
    missing: float = 0.1

    def __post_init__(self) -> None:
        if not (0 <= self.wrong <= 1 and 0 <= self.missing <= 1):
            raise InputError("--wrong and --missing are shares, from 0 to 1.")


@dataclass(frozen=True)
class Trained:
    examples: int
    steps: int
    loss: float
