"""The methods, one to a file. Discrete AdaBoost, whose shape they share, is in `adaboost/boosting.py`."""

from ..boosting import DISCRETE
from .bagging import BAGGING, FOREST
from .gentle import GENTLE
from .gradient import GRADIENT
from .logit import LOGIT
from .r2 import R2
from .real import REAL

METHODS = {method.name: method for method in (DISCRETE, REAL, GENTLE, LOGIT, GRADIENT, R2, BAGGING, FOREST)}
USUAL = {"classes": DISCRETE, "targets": GRADIENT}
