"""What a method is: a generator of steps, and what it declares about itself."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from .arrays import Floats, Ints, Json
from .learners.trees import Hypothesis


class Step:
    """One round: it adds `coefficient` times the hypothesis to the ensemble.

    `outputs` are the hypothesis's at the training points, and `weights` are the next round's. `numbers`
    are what the round reports, by name: `error`, and `alpha` and `z` if the method has them.
    """

    __slots__ = ("coefficient", "hypothesis", "numbers", "outputs", "unnormalised", "weights")

    def __init__(
        self,
        hypothesis: Hypothesis,
        coefficient: float,
        outputs: Ints | Floats,
        weights: Floats,
        unnormalised: Floats | None = None,
        **numbers: float,
    ) -> None:
        self.hypothesis = hypothesis
        self.coefficient = coefficient
        self.outputs = outputs
        self.weights = weights
        # Given only where it is not weights * z.
        self.unnormalised = unnormalised
        self.numbers = numbers


Steps: TypeAlias = Iterator[Step]
COMMON_OPTIONS = (
    "rounds",
    "stop_at_zero_error",
    "algorithm",
    "depth",
    "grid",
    "sample_weights",
    "classes",
    "categorical",
)


@dataclass(frozen=True)
class Method:
    """`steps(data, learner, **settings)` yields rounds for ever; stopping and recording are its caller's.

    It must give the same steps whenever the learner gives the same hypotheses, since that is how a run
    replays the weights that it did not keep.
    """

    name: str
    title: str
    steps: Callable[..., Steps]
    # What its weak learner predicts. A number stands for one of two classes by its sign.
    fits: Literal["classes", "numbers"]
    # The options that `steps` takes as keywords.
    settings: tuple[str, ...] = ("learning_rate",)
    # Any others that it allows, besides `COMMON_OPTIONS`.
    own_options: tuple[str, ...] = ()
    # The bounds on the training error that hold for it.
    curves: tuple[str, ...] = ()
    # False if a learner can help whatever its error; the run then stops at one that says 0 everywhere.
    must_beat_chance: bool = True
    # Passes over the points in a round, besides the search, from which a server estimates the work.
    passes: int = 1

    @property
    def options(self) -> tuple[str, ...]:
        return (*COMMON_OPTIONS, *self.settings, *self.own_options)

    @property
    def two_classes_only(self) -> bool:
        return self.fits == "numbers"

    @property
    def has_alpha(self) -> bool:
        """A hypothesis that says a class votes with one alpha; numbers are their own votes."""
        return self.fits == "classes"

    def as_json(self) -> Json:
        names = ("name", "title", "options", "curves", "two_classes_only", "has_alpha")
        return {name: getattr(self, name) for name in names}
