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
) -> Run:
    """A fitted scikit-learn `AdaBoostClassifier` of trees as a run, given the data that it was fitted on."""
    # Imported here, since the rest of the engine needs no scikit-learn.
    from .sklearn.importing import run_of

    return run_of(model, points, labels, sample_weights, test_points, test_labels)
