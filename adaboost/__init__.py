"""AdaBoost in NumPy, with every round open to inspection. Start reading at `boosting.py`."""

from . import datasets
from .errors import InputError
from .learners.trees import Leaf, Split
from .results.model import Model
from .results.round import Round
from .results.run import Run
from .training import train

__all__ = ["InputError", "Leaf", "Model", "Round", "Run", "Split", "datasets", "train"]
