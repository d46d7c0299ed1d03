"""Where each round's learner comes from: a pick, the candidates, the caller's classifier or the search."""

import copy
from functools import cached_property
from typing import Any

from .arrays import Floats
from .errors import InputError
from .inputs import label_array
from .learners import Learner, PluggedIn
from .options import Options
from .rules import Rule
from .stumps import best_candidate, read_candidates, read_picks
from .trees import Grower


class Chooser:
    def __init__(self, rule: Rule, options: Options, picks: Any, candidates: Any, classifier: Any) -> None:
        self.rule = rule
        self.options = options
        self.picks = read_picks(picks, rule.data)
        self.candidates = read_candidates(candidates, rule.data)
        self.classifier = classifier
        usable = all(callable(getattr(classifier, name, None)) for name in ("fit", "predict"))
        if classifier is not None and (not usable or isinstance(classifier, type)):
            raise InputError(
                "bad_learner",
                "learner must be an object with fit(X, y, sample_weight) and predict(X).",
                ("learner",),
            )

    @cached_property
    def grower(self) -> Grower:
        return Grower(self.rule, self.options)

    def fit(self, number: int, weights: Floats, targets: Floats) -> Learner:
        if number in self.picks:
            return self.picks[number].learner(self.rule.data, weights)
        if self.candidates:
            return best_candidate(self.candidates, self.rule.data, weights)
        if self.classifier is not None:
            return self._fit_classifier(weights)
        return self.grower.grow(weights, targets)

    def _fit_classifier(self, weights: Floats) -> PluggedIn:
        data, model = self.rule.data, copy.deepcopy(self.classifier)
        # Copies, because a classifier may write into what it is given.
        model.fit(data.columns.T.copy(), label_array(data.classes).take(data.y), sample_weight=weights.copy())
        return PluggedIn(model, data.classes)

    def refuse_if_picked(self, number: int, error: float) -> None:
        """Call when a round's learner is no better than chance."""
        if number in self.picks:
            raise InputError(
                "bad_pick",
                f"The pick for round {number} has error {error:.4g}, no better than chance. Pick another.",
                ("picks", list(self.picks).index(number)),
                round=number,
                error=error,
            )
