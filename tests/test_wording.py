"""Python writes numbers, names and rules as the page does: the page's tests run the same wording.json."""

import json
import math
from pathlib import Path

import pytest

from adaboost_playground.core import conventions, wording

CASES = json.loads(Path(__file__).with_name("wording.json").read_bytes())


@pytest.mark.parametrize("name", ["decimal", "coordinate", "percent"])
def test_numbers(name):
    assert [[*given, getattr(wording, name)(*given)] for *given, _ in CASES[name]] == CASES[name]


@pytest.mark.parametrize("case", CASES["runs"])
def test_names_labels_rules_and_conventions(case):
    options = {"algorithm": "discrete", "rounding": None} | case.get("options", {})
    run = {"classes": [-1, 1], "feature_names": None, **case, "options": options}
    view = case.get("view", {})
    words = wording.Wording(run, case.get("features", 2), view.get("lang", ""))
    first = {"alpha": math.log(2), "z": 1}
    if view.get("convention") == "sklearn" and conventions.can_double(options):
        [first] = conventions.doubled({"rounds": [first]})["rounds"]
    found = {
        "names": words.names,
        "labels": list(map(words.label, run["classes"])),
        "places": words.places,
        "vote_scale": first["alpha"] / math.log(2),
        "weight_scale": first["z"],
        "rule": "learner" in case and words.rule(case["learner"], case.get("threshold_range")),
    }
    assert {key: found[key] for key in case["expect"]} == case["expect"]


def test_features_past_the_ninth_are_numbered_on():
    assert wording.name_features(None, 12)[-1] == "x₁₂"
