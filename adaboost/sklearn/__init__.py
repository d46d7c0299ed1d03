"""The engine as scikit-learn estimators. Needs the `sklearn` extra."""

from .classifier import AdaBoostClassifier

__all__ = ["AdaBoostClassifier"]
