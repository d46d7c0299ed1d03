"""Generated requests get no 5xx, no answer off its schema, and no NaN or infinity.

For a long run: FUZZ_EXAMPLES=400 FUZZ_SEED=2 pytest tests/service/test_fuzzing.py
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from adaboost.results.run import PARTS

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_schemathesis_finds_nothing(server, tmp_path):
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server}/openapi.json",
        "--url",
        server,
    ]
    command += ["--checks", CHECKS, "--phases", "examples,fuzzing", "--request-timeout", "60"]
    command += [
        "--max-examples",
        os.environ.get("FUZZ_EXAMPLES", "25"),
        "--seed",
        os.environ.get("FUZZ_SEED", "1"),
    ]
    command += ["--suppress-health-check", "all"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(done.stdout, done.stderr)
    assert done.returncode == 0


EXTREMES = st.sampled_from([0, -0.0, 1, 2, 3, -7.5, 1e-7, 5e-324, 1e15, 1.7e308, -1.7e308])
OPTIONS = {
    "algorithm": st.sampled_from(["discrete", "real", "gentle", "logit"]),
    "depth": st.sampled_from([1, 3]),
    "learning_rate": st.sampled_from([1e-6, 3, 23, 100]),
    "grid": st.sampled_from([1, 10]),
    "stop_at_zero_error": st.booleans(),
    "feature_names": st.lists(st.text(max_size=3), max_size=3),
}


@st.composite
def trainable_requests(draw):
    """Schemathesis seldom makes points and labels that fit each other, so it seldom gets past the checks."""
    count, features = draw(st.integers(2, 7)), draw(st.integers(1, 3))
    classes = draw(st.sampled_from([[0, 1], [False, True], ["", "\x00", "😀"], [-(10**25), 0, 5]]))

    def column(values, size=count):
        return st.lists(values, min_size=size, max_size=size)

    data = {"points": column(column(EXTREMES, features)), "labels": column(st.sampled_from(classes))}
    extra = {"sample_weights": column(EXTREMES.map(abs)), "rounding": st.just({"weights": 2, "alpha": 10})}
    return draw(st.fixed_dictionaries(data, optional=OPTIONS | extra)) | {"rounds": 12, "include": PARTS}


@settings(derandomize=True, deadline=None, max_examples=4 * int(os.environ.get("FUZZ_EXAMPLES", "25")))
@given(trainable_requests())
def test_extreme_numbers_give_strict_json_and_every_export(api, body):
    kinds = ("worksheet_csv", "worksheet_latex", "points_csv", "run", "curl", "python")
    responses = [
        api.post("/export", json={"request": body, "kind": kind, "fractions": True}) for kind in kinds
    ]
    for response in (api.post("/train", json=body), *responses):
        assert response.status_code in (200, 422)
        json.dumps(response.json(), allow_nan=False)
