"""The methods, one to a file. Discrete AdaBoost, whose shape they share, is in `adaboost/boosting.py`."""

from ..boosting import DISCRETE
from .gentle import GENTLE
from .logit import LOGIT
from .real import REAL

METHODS = {method.name: method for method in (DISCRETE, REAL, GENTLE, LOGIT)}
