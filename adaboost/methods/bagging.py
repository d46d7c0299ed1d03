"""Bagging (Breiman, 1996), and the random forest (Breiman, 2001), whose trees also draw their features."""

from dataclasses import replace
from itertools import repeat, tee

from ..data.sample import Sample
from ..learners.growing import Grower
from ..learners.sampling import Sampler
from ..steps import Method, Step, Steps


def bagging(data: Sample, learner: Grower, random_state: int) -> Steps:
    y, w, sampler = data.y, data.weights, Sampler(data, random_state)
    # No tree depends on another, so the learner may take several bootstraps at once.
    bootstraps, to_fit = tee(map(sampler.with_replacement, repeat(w)))
    for counts, h in zip(bootstraps, learner.fit_each(y, to_fit), strict=False):
        yield Step(h, 1.0, None, w, None, {"count": counts})


BAGGING = Method(
    "bagging",
    "Bagging",
    bagging,
    fits="either",
    tasks=("classes", "targets"),
    settings=("random_state",),
    defaults={"depth": 10, "stop_at_zero_error": False},
    combine="mean",
    must_beat_chance=False,
    reweighs=False,
    passes=2,
)
FOREST = replace(BAGGING, name="forest", title="Random forest", own_options=("max_features",))
