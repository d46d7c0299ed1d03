"""AdaBoost in NumPy, with every round open to inspection. Start reading at `boosting.py`."""

from . import datasets
from .boosting import train
from .errors import InputError
from .learners import Leaf, Split
from .model import Model
from .round import Round
from .run import Run

__all__ = ["InputError", "Leaf", "Model", "Round", "Run", "Split", "datasets", "train"]
