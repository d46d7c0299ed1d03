"""Both languages say everything, with the same placeholders."""

import ast
import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STRINGS = ROOT / "static/strings"
BUNDLES = sorted(path.name for path in (STRINGS / "en").glob("*.json"))
# Refusals of what the page never sends: Python objects, raw bodies, stored learners, instructors' files.
NOT_FOR_THE_PAGE = {
    "bad_learner",
    "bad_json",
    "not_json",
    "bad_tree",
    "bad_model",
    "column_not_found",
    "mixed_learners",
    "bad_view",
    "score_against_label",
    "bad_setting",
    "bad_lesson",
    "answers_and_code",
    "no_seed_column",
    "no_seeds",
    "no_header_row",
    "class_too_large",
    "shared_problem",
    "shortened_seed",
    "lesson_needs_site",
    "seed_or_problem",
}


def bundle(language, name):
    return json.loads((STRINGS / language / name).read_text(encoding="utf-8"))


def placeholders(words):
    return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in words.items()}


@pytest.mark.parametrize("name", BUNDLES)
def test_chinese_has_every_sentence_and_placeholder(name):
    assert placeholders(bundle("zh", name)) == placeholders(bundle("en", name))


def test_no_key_is_declared_twice():
    keys = [key for name in BUNDLES for key in bundle("en", name)]
    assert [key for key in set(keys) if keys.count(key) > 1] == []


def test_every_refusal_is_translated():
    sources = [
        path
        for folder in ("adaboost", "app")
        for path in (ROOT / folder).rglob("*.py")
        if "cli" not in path.parts
    ]
    raised = {
        node.args[0].value
        for path in sources
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "InputError"
        and isinstance(node.args[0], ast.Constant)
    }
    known = {key.removeprefix("problem.") for name in BUNDLES for key in bundle("en", name)}
    assert len(raised) > 40
    assert raised - known - NOT_FOR_THE_PAGE == set()
