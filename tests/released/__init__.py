"""What the first release (commit 169a838) made, and users may have stored.

The files beside this one are never edited: if a test of them fails, mend the code.
"""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent


def stored(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def each(name):
    """Runs a test for each case of a stored file."""
    cases = stored(name)
    return pytest.mark.parametrize("case", cases.values(), ids=list(cases))


def assert_holds(found, expected, path="answer"):
    """All that the release gave is still there, to nine digits. An object may have gained fields."""
    if isinstance(expected, dict):
        assert expected.keys() <= found.keys(), path
        for key, value in expected.items():
            assert_holds(found[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), path
        for place, value in enumerate(expected):
            assert_holds(found[place], value, f"{path}[{place}]")
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, rel=1e-9, abs=1e-12), path
    else:
        assert (type(found), found) == (type(expected), expected), path
