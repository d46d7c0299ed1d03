"""AdaBoost in NumPy, with every round open to inspection. Start reading at `boosting.py`."""

from typing import Any

from . import datasets
from .errors import InputError
from .learners.trees import Leaf, Split
from .results.model import Model
from .results.round import Round
from .results.run import Run
from .training import train

__all__ = ["InputError", "Leaf", "Model", "Round", "Run", "Split", "datasets", "from_sklearn", "train"]


def from_sklearn(
    model: Any,
    points: Any,
    labels: Any,
    *,
    sample_weights: Any = None,
    test_points: Any = None,
    test_labels: Any = None,
    test_targets: Any = None,
) -> Run:
    """A fitted scikit-learn AdaBoost of trees, or gradient boosting, as a run.

    Give the data that it was fitted on. For a regressor, `labels` are its targets.
    """
    # Imported here, since the rest of the engine needs no scikit-learn.
    from .sklearn.importing import run_of

    return run_of(model, points, labels, sample_weights, test_points, test_labels, test_targets)
