"""A problem, a worked round and an answer key, as plain values."""

from typing import cast

import adaboost

from .problem import Json, Problem, bare, candidates
from .schemas import Key, KeyRound, OfferedStump, ProblemStatement, WorkedRound


def stumps_on_offer(round: adaboost.Round) -> list[OfferedStump]:
    return [cast(OfferedStump, bare(stump)) for stump in candidates(round)]


def describe_problem(problem: Problem) -> ProblemStatement:
    run = problem.solution
    return {
        "seed": problem.seed,
        "points": problem.points,
        "labels": problem.labels,
        "classes": list(run.classes),
        "feature_names": problem.feature_names,
        "options": {name: value for name, value in run.request().items() if name not in ("points", "labels")},
        "rounds": len(run.rounds),
        "stumps": stumps_on_offer(run.rounds[0]),
    }


def describe_round(round: adaboost.Round) -> WorkedRound:
    sheet = round.worksheet
    return {
        "round": round.round,
        "stump": cast(OfferedStump, _stump(round)),
        "error": round.error,
        "error_fraction": sheet["error_fraction"],
        "alpha": round.alpha if round.error else None,
        "z": round.z if round.error else None,
        "weights": round.weights.tolist(),
        "weight_fractions": [row["new_weight_fraction"] for row in sheet["rows"]],
        "mistakes": round.mistakes.tolist(),
        "train_error": round.train_error,
    }


def describe_key(problem: Problem) -> Key:
    run = problem.solution
    return {
        "problem": describe_problem(problem),
        "initial_weights": run.initial_weights.tolist(),
        "rounds": [_key_round(round) for round in run.rounds],
        "scores": run.scores(run.points).tolist(),
    }


def _key_round(round: adaboost.Round) -> KeyRound:
    worked = describe_round(round)
    tied = [cast(OfferedStump, bare(stump)) for stump in candidates(round) if stump["tied"]]
    return {**worked, "tied": [stump for stump in tied if stump != worked["stump"]]}


def _stump(round: adaboost.Round) -> Json:
    learner = cast(Json, round.learner.as_json())
    return bare(learner | {side: learner[side]["label"] for side in ("left", "right") if side in learner})
