"""The boosting operations: a request in, a response out. The API, the command and the worker call these."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, cast

import adaboost
from adaboost import InputError, Model, Run
from adaboost.data.sample import check_length
from adaboost.datasets import CATALOGUE, PARAMETERS, load
from adaboost.options import OPTIONS
from adaboost.results.run import DEFAULT_PARTS

from . import costs
from .conventions import can_double, doubled
from .limits import Admit, unlimited
from .refusals import conflict
from .requests import ExplainRequest, Parameters, PredictRequest, TrainRequest
from .responses import Catalogue, ExplainResponse, Points, PredictedTargets, PredictResponse, TrainResponse

POINT_FIELDS = ("points", "labels", "test_points", "test_labels", "targets", "test_targets")
_FOR_HOLDING_OUT = ("test_share", "seed")
_FOR_GENERATORS = tuple(name for name in PARAMETERS if name not in _FOR_HOLDING_OUT)
TRIAL_SECONDS = 0.5
# A callback that gets the number of each finished round.
Progress = Callable[[int], object]


def datasets() -> Catalogue:
    """List the worked examples, the real sets and the generators."""
    return cast(Catalogue, {"datasets": [entry.as_json() for entry in CATALOGUE.values()]})


def dataset(name: str, parameters: Parameters, admit: Admit = unlimited) -> Points:
    """Get one set's points and labels. A fixed set takes only `test_share` and `seed`."""
    admit(costs.of_dataset(name, parameters))
    return cast(Points, _load(name, parameters))


def train(request: TrainRequest, admit: Admit = unlimited, progress: Progress | None = None) -> TrainResponse:
    """Boost on your points or on a data set, and get every round's learner, numbers, weights and regions."""
    return response_of(*run_of(request, admit, progress), request, admit)


def response_of(run: Run, data: dict[str, Any], request: TrainRequest, admit: Admit) -> TrainResponse:
    """A run on `data`, whoever trained it, with the heavy parts and the names that `request` asks for."""
    caps = admit(costs.of_training(request, len(run.rounds)))
    include = request.include if "include" in request.model_fields_set else DEFAULT_PARTS
    asked = include, request.include_rounds, request.bounds
    response = run.as_json(
        *asked, include_features=request.include_features, **caps._asdict(), read_only=True
    )
    rounds = response.pop("rounds")
    extra = data if request.dataset else {"feature_names": data["feature_names"]}
    if request.row_names is not None:
        check_length("row_names", len(request.row_names), len(data["points"]))
        extra["row_names"] = request.row_names
    answer = cast(TrainResponse, response | extra | {"rounds": rounds})
    if request.convention != "sklearn":
        return answer
    if not can_double(answer["options"]):
        raise conflict("convention", "rounding" if answer["options"]["rounding"] else "algorithm")
    return doubled(answer)


def predict(request: PredictRequest, admit: Admit = unlimited) -> PredictResponse | PredictedTargets:
    """Predict for new points. The `classes` and the rounds' `learner`s of a run are the whole model."""
    admit(costs.of_prediction(request))
    model = Model.from_json(request.classes, request.learners)
    return cast(PredictResponse, model.predictions_as_json(cast(Any, request.points)))


def explain(asked: ExplainRequest, admit: Admit = unlimited) -> ExplainResponse:
    """Get which features matter, their step curves, why a point gets its score, the hardest rows and ROC."""
    run, _ = run_of(asked.request.model_copy(update={"include": []}), admit)
    explanation = run.explain(asked.round)
    admit(costs.of_explanation(asked, explanation.round))
    return cast(ExplainResponse, explanation.as_json(cast(Any, asked.points)))


def points_of(request: TrainRequest, admit: Admit = unlimited) -> dict[str, Any]:
    """A request's points, labels, test set and feature names, as given or from its data set."""
    _check_source(request)
    if request.dataset:
        admit(costs.of_dataset(request.dataset, request))
    return _data(request)


def run_of(
    request: TrainRequest, admit: Admit, progress: Progress | None = None
) -> tuple[Run, dict[str, Any]]:
    """The run, and the points that it was trained on."""
    _check_source(request)
    try:
        admit(costs.of_training(request))
    except InputError as refusal:
        progress = _trial(request, admit, refusal)
    data = _data(request)
    return _fit(request, data, progress), data


def _trial(request: TrainRequest, admit: Admit, refusal: InputError) -> Progress:
    """A run that would cost too much with all its rounds may stop early, so it is given a short trial.

    The callback that this returns raises `refusal` once the run goes past the rounds that it may have.
    """

    def too_many(rounds: int) -> bool:
        try:
            admit(costs.of_training(request, rounds))
        except InputError:
            return True
        return costs.of_training(request.model_copy(update={"include": []}), rounds).seconds > TRIAL_SECONDS

    def watch(done: int) -> None:
        if done > most:
            raise refusal

    most = bisect_left(range(1, request.rounds), True, key=too_many)
    if not most or refusal.type not in ("answer_too_large", "too_much_work"):
        raise refusal
    return watch


def _check_source(request: TrainRequest) -> None:
    if request.dataset is None and request.points is None:
        raise InputError(
            "no_data", "Give points with labels or targets, or the name of a dataset.", ("points",)
        )
    source, others = ("dataset", POINT_FIELDS) if request.dataset else ("points", _FOR_GENERATORS)
    for field in others:
        if getattr(request, field) is not None:
            raise conflict(field, source)


def _load(name: str, parameters: Parameters) -> dict[str, Any]:
    return load(name, **{key: getattr(parameters, key) for key in PARAMETERS}).as_json()


def _data(request: TrainRequest) -> dict[str, Any]:
    if request.dataset:
        data = _load(request.dataset, request)
        return data | {"feature_names": request.feature_names or data["feature_names"]}
    data = {field: getattr(request, field) for field in (*POINT_FIELDS, "feature_names")}
    return data if request.has_targets else data | {"labels": request.labels or []}


def engine_options(request: TrainRequest, feature_names: list[str] | None) -> dict[str, Any]:
    """The keywords of `adaboost.train` that a request stands for, apart from its points."""
    options = {name: getattr(request, name) for name in OPTIONS}
    options["rounding"] = request.rounding and request.rounding.model_dump(exclude_none=True)
    if request.categorical:
        names = feature_names or []
        options["categorical"] = [names.index(key) if key in names else key for key in request.categorical]
    if not request.dataset:
        options |= {name: getattr(request, name) for name in _FOR_HOLDING_OUT}
    return options


def _fit(request: TrainRequest, data: dict[str, Any], progress: Progress | None) -> Run:
    options = engine_options(request, data["feature_names"])
    return adaboost.train(
        **{field: data[field] for field in POINT_FIELDS if field in data}, **options, progress=progress
    )
