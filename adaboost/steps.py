"""What a method is: a generator of steps, and what it declares about itself."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from .arrays import Floats, Json
from .learners.trees import Hypothesis


class Step:
    """One round: it adds `coefficient` times the hypothesis to the ensemble.

    `outputs` are the hypothesis's at the training points, if the method needed them, and `weights` are the
    next round's. `numbers` are what the round reports, by name: `error`, `alpha` and `z`, if the method has
    them. `columns` are what it reports for each point: `count` in the round's draw, `residual` or `loss`.
    """

    __slots__ = ("coefficient", "columns", "hypothesis", "numbers", "outputs", "unnormalised", "weights")

    def __init__(
        self,
        hypothesis: Hypothesis,
        coefficient: float,
        outputs: Any,
        weights: Floats,
        unnormalised: Floats | None = None,
        columns: Json | None = None,
        **numbers: float,
    ) -> None:
        self.hypothesis = hypothesis
        self.coefficient = coefficient
        self.outputs = outputs
        self.weights = weights
        # Given only where it is not weights * z.
        self.unnormalised = unnormalised
        self.columns = columns
        self.numbers = numbers


Steps: TypeAlias = Iterator[Step]
Combine: TypeAlias = Literal["sum", "mean", "median"]
COMMON_OPTIONS = (
    "rounds",
    "stop_at_zero_error",
    "algorithm",
    "depth",
    "grid",
    "sample_weights",
    "classes",
    "categorical",
    "random_state",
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
    # What its weak learner predicts; "either" is whatever the data has. A number stands for one of two
    # classes by its sign.
    fits: Literal["classes", "numbers", "either"]
    tasks: tuple[str, ...] = ("classes",)
    # The options that `steps` takes as keywords.
    settings: tuple[str, ...] = ("learning_rate",)
    # Any others that it allows, besides `COMMON_OPTIONS`.
    own_options: tuple[str, ...] = ()
    # Its defaults, where they are not the options' own.
    defaults: Mapping[str, Any] = field(default_factory=dict)
    # Its choices of `loss` for each task, the default first.
    losses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # How the learners make one answer. A sum may have a `start`; the median is weighted by alpha.
    combine: Combine = "sum"
    # False if the points keep their starting weights.
    reweighs: bool = True
    # The bounds on the training error that hold for it.
    curves: tuple[str, ...] = ()
    # False if a learner can help whatever its error; the run then stops at one that says 0 everywhere.
    must_beat_chance: bool = True
    # Passes over the points in a round, besides the search, from which a server estimates the work.
    passes: int = 1

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*COMMON_OPTIONS, *self.settings, *self.own_options)))

    @property
    def descends(self) -> bool:
        """Whether it walks down the slope of its `loss`, from a `start`."""
        return "start" in self.settings

    @property
    def bootstraps(self) -> bool:
        """Whether its learners stand alone, so that each can be tested on the points that it never saw."""
        return self.combine == "mean"

    @property
    def two_classes_only(self) -> bool:
        return self.fits == "numbers"

    @property
    def has_alpha(self) -> bool:
        """A hypothesis that says a class votes with one alpha; numbers are their own votes."""
        return self.fits == "classes"
