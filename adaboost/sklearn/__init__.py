"""The engine as scikit-learn estimators. Needs the `sklearn` extra."""

from .classifier import AdaBoostClassifier
from .regressor import AdaBoostRegressor

__all__ = ["AdaBoostClassifier", "AdaBoostRegressor"]
