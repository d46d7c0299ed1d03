"""The lesson format, and every claim of the built-in lessons that is not a number in braces."""

import json
import math
import re
from importlib.resources import files
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import adaboost
from adaboost import InputError
from adaboost.datasets import load
from adaboost_playground import create_app
from adaboost_playground.cli import main
from adaboost_playground.core import operations
from adaboost_playground.core.requests import TrainRequest
from adaboost_playground.lessons.numbers import OF_A_ROUND, OF_A_RUN
from adaboost_playground.lessons.reading import read_lesson, read_lessons
from adaboost_playground.links.reading import read_link

FOLDER = Path(str(files("adaboost_playground.static"))) / "lessons"
NAMES = json.loads((FOLDER / "index.json").read_text())
MANUAL = (Path(__file__).parents[1] / "docs/lessons.md").read_text("utf-8")
BRACES = re.compile(r"\{[a-z][^{}]*\}")


def steps_of(name):
    return read_lesson(FOLDER / f"{name}.json")["steps"]


def run_of(scene, **changes):
    """The engine's run for the very state that a scene shows."""
    request = read_link(f"#{scene['state']}").request | changes
    data = operations.points_of(TrainRequest.model_validate(request))
    options = {key: value for key, value in request.items() if key in adaboost.options.OPTIONS}
    return adaboost.train(**{key: data[key] for key in operations.POINT_FIELDS if key in data}, **options)


def answer_of(step):
    return step["question"]["answer"]


def says(scene, *phrases):
    return all(phrase in text for text in scene["text"].values() for phrase in phrases)


def texts_in(value):
    if isinstance(value, dict) and "en" in value:
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


def test_the_index_lists_every_lesson():
    assert sorted([*NAMES, "index"]) == sorted(file.stem for file in FOLDER.iterdir())


@pytest.mark.parametrize("name", NAMES)
def test_a_built_in_lesson_has_the_engines_numbers_written_out_in_both_languages(name):
    assert steps_of(name)
    source = (FOLDER / f"{name}.json").read_text("utf-8")
    assert all(" = " in braces for braces in BRACES.findall(source))
    for text in texts_in(json.loads(source)):
        assert set(BRACES.findall(text["en"])) == set(BRACES.findall(text["zh"]))


def test_claims_of_three_rules():
    run = run_of(steps_of("three-rules")[-1])
    first, second, third = run.rounds
    assert first.candidate_errors["lowest"] == pytest.approx(1 / 5)
    assert [round.mistakes.tolist() for round in run.rounds] == [[0], [4], [2, 3]]
    assert sum(len(curve["ties"]) for curve in first.candidate_errors["curves"]) == 2
    assert (first.learner.feature, second.learner.feature, third.learner.label) == (0, 1, 1)
    assert (second.ensemble_mistakes.tolist(), third.train_error) == ([4], 0)
    alphas = [round.alpha for round in run.rounds]
    assert all(a + b > sum(alphas) / 2 for a, b in combinations(alphas, 2))


def test_claims_of_by_hand():
    steps = steps_of("by-hand")
    exact, rounded = run_of(steps[4]), run_of(steps[6])
    for run in (exact, rounded):
        assert [round.mistakes.tolist() for round in run.rounds] == [[6, 7, 8], [3, 4, 5], [0, 1, 2, 9]]
        assert run.rounds[-1].train_error == 0
    alpha = exact.rounds[0].alpha
    assert says(answer_of(steps[1]), f"{alpha / math.log(10):.4f}", f"{2 * alpha:.4f}")
    assert says(answer_of(steps[2]), f"{0.1 * math.exp(alpha):.4f}")
    # The book's errors: 0.3, 0.2143, and four weights of 0.0455.
    printed = [f"{math.log((1 - error) / error) / 2:.4f}" for error in (0.3, 0.2143, 4 * 0.0455)]
    table = [[cell["en"].rstrip("}")[-6:] for cell in row[1:]] for row in steps[6]["table"][1:]]
    assert [list(column) for column in zip(*table, strict=True)] == [
        ["0.4236", "0.6496", "0.7520"],
        printed,
        ["0.4236", "0.6505", "0.7514"],
    ]
    assert says(answer_of(steps[4]), "0.1820", printed[2])


def test_a_calculator_gives_the_lessons_results_from_the_digits_shown():
    def vote(error):
        return math.log((1 - error) / error) / 2

    hand = steps_of("by-hand")
    exact, rounded = (round(0.1 * math.exp(alpha), 4) for alpha in (math.log(7 / 3) / 2, 0.4236))
    assert says(hand[2]["question"], "½ ln(7/3)")
    for product in (exact, rounded):
        assert says(answer_of(hand[2]), f"{product}", "0.9165", f"{product / 0.9165:.4f}")
    total = 7 * 0.0715 + 3 * 0.1666
    error = round(3 * 0.0715 / total, 3)
    assert says(hand[5], f"{rounded}", f"{total:.4f}", f"= {error}}}", f"{vote(error):.4f}")
    assert says(answer_of(steps_of("alpha")[3]), "ln 4", f"{math.log(4):.4f}")
    bound = steps_of("error-rises")
    assert says(bound[3], "46.5%") and says(answer_of(bound[3]), "0.7882", f"{0.465 * 0.7882:.1%}")
    assert says(bound[4], "= 0.465}", f"= {0.465 * 0.7882:.3f}}}")
    assert says(answer_of(steps_of("break-it")[1]), "10⁻¹⁶", f"{vote(1e-16):.4f}")


def test_claims_of_alpha():
    alphas = np.linspace(0, 3, 30_001)
    for round in run_of(steps_of("alpha")[2]).rounds:
        z = (1 - round.error) * np.exp(-alphas) + round.error * np.exp(alphas)
        assert (alphas[z.argmin()], z.min()) == pytest.approx((round.alpha, round.z), abs=1e-4)
        assert round.z == pytest.approx(2 * math.sqrt(round.error * (1 - round.error)))
        assert round.weights[round.mistakes].sum() == pytest.approx(1 / 2)


def test_claims_of_error_rises():
    rounds = run_of(answer_of(steps_of("error-rises")[-1]), rounds=100).rounds
    third, fourth = rounds[2:4]
    assert (fourth.learner.label, fourth.ensemble_mistakes.tolist()) == (1, [3])
    assert all(round.train_error <= round.z_product == pytest.approx(round.exp_loss) for round in rounds)
    assert all(round.z < 1 for round in rounds)
    lead = [round.margins * sum(each.alpha for each in rounds[: round.round]) for round in (third, fourth)]
    assert (lead[1] > lead[0]).sum() == 5
    assert next(round.round for round in rounds if round.z_product < 1 / 6) == 8


def test_claims_of_margins():
    steps = steps_of("margins")
    rounds = run_of(steps[-1]).rounds
    assert [round.train_error == 0 for round in rounds] == [False] * 4 + [True] * 96
    assert rounds[4].weights.argmax() == rounds[4].margins.argmin()
    assert len(load("spiral", size=300, test_share=0.7).test_points) == 700
    assert says(steps[0], "700")
    runs = [run_of(steps[-1], seed=seed).rounds for seed in range(30)]
    at_zero = np.mean([next(r for r in run if r.train_error == 0).test_error for run in runs])
    at_end = np.mean([run[-1].test_error for run in runs])
    assert says(steps[-1], "30", f"{at_zero:.1%}", f"{at_end:.1%}")


def test_claims_of_xor():
    step = steps_of("break-it")[1]
    for changes in ({}, {"learning_rate": 0.1}):
        run = run_of(step, **changes)
        assert (len(run.rounds), run.stop_reason) == (0, "no_better_than_chance")
    corners = read_link(f"#{step['state']}").request
    assert len(adaboost.train(corners["points"] * 2, corners["labels"] * 2).rounds) == 0
    [tree] = run_of(answer_of(step)).rounds
    assert (tree.learner.feature, tree.learner.left.feature, tree.train_error) == (0, 1, 0)


def most_central(data):
    """The blobs lie at ±(1, 1), which is each point's label twice."""
    return np.linalg.norm(data.points - np.array(data.labels)[:, None], axis=1).argmin()


def test_claims_of_the_flipped_label():
    steps = steps_of("break-it")
    clean, flipped = run_of(steps[2]), run_of(answer_of(steps[4]))
    assert [round.train_error for round in clean.rounds] == [0]
    assert (flipped.rounds[0].mistakes.tolist(), flipped.stop_reason) == ([11], "zero_training_error")
    assert [round.learner.feature for round in flipped.rounds[1:]] in ([0, 0], [1, 1])
    errors = []
    for seed in range(200):
        data = load("blobs", size=12, test_share=0.9, seed=seed)
        mistyped = np.array(data.labels)
        mistyped[most_central(data)] *= -1
        test = {"test_points": data.test_points, "test_labels": data.test_labels}
        runs = [adaboost.train(data.points, labels, **test) for labels in (data.labels, mistyped)]
        errors.append([run.rounds[-1].test_error for run in runs])
    assert most_central(load("blobs", size=12, seed=read_link(steps[2]["state"]).request["seed"])) == 11
    assert says(steps[5], "200", *(f" {error:.0%}" for error in np.mean(errors, axis=0)))
    assert 0.1 < flipped.rounds[-1].test_error <= np.median(errors, axis=0)[1], "no worse than is typical"
    assert says(steps[2], str(len(data.test_points)))


def test_the_flipped_point_stands_clear_and_every_point_is_on_the_plot():
    step = steps_of("break-it")[2]
    points, bounds = run_of(step).points, read_link(step["state"]).request["bounds"]
    assert np.linalg.norm(points[:11] - points[11], axis=1).min() > 0.35
    for column, (low, high) in zip(points.T, bounds.values(), strict=True):
        assert low < column.min() and column.max() < high


def written(folder, *steps, name="mine", **fields):
    path = folder / f"{name}.json"
    path.write_text(json.dumps({"format": 1, "title": "Mine", "steps": steps, **fields}))
    return path


def test_numbers_are_filled_in(tmp_path):
    text = "{alpha(2)} {error(2)} {z(1)} {weight(1,1)} {margin(1, 1)} {ten.rounds} {alpha(1) = 0.69} {-1, +1}"
    path = written(tmp_path, {"text": {"zh": text}}, runs={"ten": "dataset=ten-points&rounds=2"})
    assert read_lesson(path)["steps"][0]["text"] == {
        "zh": "{alpha(2) = 0.9730} {error(2) = 1/8} {z(1) = 0.8} {weight(1,1) = 1/2} {margin(1, 1) = −1} "
        "{ten.rounds = 2} {alpha(1) = 0.69} {-1, +1}"
    }


def test_a_state_may_be_a_whole_address_and_lies_over_the_lessons(tmp_path):
    step = {"state": "https://example.org/play/#v=1&round=2&lang=zh&rounds=2", "text": "{points} {rounds}"}
    [read] = read_lesson(written(tmp_path, step, state="dataset=ten-points&rounds=1"))["steps"]
    assert read["text"] == {"en": "{points = 10} {rounds = 2}"}


@pytest.mark.parametrize(
    "beneath", ['points=1;2;3&labels=1,-1,1&bounds={"x":[0,4]}', "dataset=moons&size=20"]
)
def test_a_copied_address_shows_what_its_author_saw(tmp_path, beneath):
    address = "https://example.org/#v=1&round=2&dataset=ten-points&rounds=3&stop_at_zero_error=true"
    question = QUESTION | {"answer": {"state": address, "text": "{alpha(2)}"}}
    steps = {"state": address, "text": "{points}"}, {"state": "view=table", "text": "?", "question": question}
    state = f"{beneath}&round=1&step=pick&learning_rate=0.5&tool=add"
    copied, asking = read_lesson(written(tmp_path, *steps, state=state))["steps"]
    answer = asking["question"]["answer"]
    assert (copied["text"]["en"], answer["text"]["en"]) == ("{points = 10}", "{alpha(2) = 0.6496}")
    # The page lays an answer over its step once more.
    for link in (copied["state"], f"{asking['state']}&{answer['state']}"):
        shown = read_link(f"#{link}")
        assert shown.request == read_link(address).request
        assert {name: text for name, text in shown.view.items() if text not in ("null", "")} == {"round": "2"}


def test_a_data_set_takes_the_place_of_the_lessons_points(tmp_path):
    step = {"state": "dataset=ten-points", "text": "{points} {rounds}"}
    [read] = read_lesson(written(tmp_path, step, state="points=1;2;3&labels=1,-1,1&rounds=2"))["steps"]
    assert read["text"] == {"en": "{points = 10} {rounds = 2}"}


QUESTION = {"text": "Which?", "choices": ["a", "b"], "right": 1, "answer": {"text": "a"}}


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"text": None}, "text"),
        ({"text": {"fr": "Bonjour"}}, "'en' or 'zh'"),
        ({"wacth": []}, "no field called wacth"),
        ({"state": "dataset=mooons"}, "dataset"),
        ({"state": "depth=0"}, "depth"),
        ({"state": "rond=2"}, "no field called rond"),
        ({"state": "round=4"}, "no round 4: this run has 3"),
        ({"state": "round=two"}, "whole number"),
        ({"state": "step=jump"}, "weigh, pick, vote, reweigh"),
        ({"state": "points=1;2&labels=1,1"}, "class"),
        ({"state": "pin=depth%3D0"}, "depth"),
        ({"watch": ["point 6"]}, "no point 6"),
        ({"watch": ["plot"]}, 'Cannot watch "plot"'),
        ({"watch": ["figure"]}, "no figure"),
        ({"watch": ["story"]}, "no story"),
        ({"figure": "z"}, "Set round="),
        ({"figure": "z", "state": "dataset=iris&round=1"}, "two classes"),
        ({"table": [["a", "b"], ["c"]]}, "as many cells"),
        ({"text": "{alpha(9)}"}, "{alpha(9)}: There is no round 9"),
        ({"text": "{alpha}"}, "Write it as alpha(round)."),
        ({"text": "{rounds(1)}"}, "Write it as rounds."),
        ({"text": "{beta(1)}"}, "no such number"),
        ({"text": "{other.alpha(1)}"}, "none called other"),
        ({"text": "{weight(1, 0)}"}, "no point 0"),
        ({"text": "{test_error(1)}"}, "does not define"),
        ({"text": "{threshold(3)}"}, "does not define"),
        ({"text": "{alpha(1) = 0.6932}"}, "The engine gives 0.6931"),
        ({"text": "{error(1) = 1/4}"}, "The engine gives 1/5"),
        ({"question": QUESTION | {"right": 3}}, "from 1 to 2"),
        ({"question": QUESTION | {"answer": {"text": "a", "state": "round=7"}}}, "no round 7"),
    ],
)
def test_a_mistake_names_its_step(tmp_path, fault, reason):
    with pytest.raises(InputError, match=rf"^mine\.json, step 2: .*{re.escape(reason)}"):
        read_lesson(written(tmp_path, {"text": "Fine."}, {"text": "Hello.", **fault}))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'{\n"format": 1,,}', "Line 2 is not valid JSON"),
        ('{"title": "间隔"}'.encode("gbk"), "not UTF-8"),
        (b'{"format": 2, "title": "a", "steps": [{}]}', "format"),
        (b'{"format": 1, "title": "a", "steps": []}', "steps"),
    ],
)
def test_a_mistake_outside_the_steps_names_the_file(tmp_path, content, reason):
    (tmp_path / "mine.json").write_bytes(content)
    with pytest.raises(InputError, match=rf"^mine\.json: .*{reason}"):
        read_lesson(tmp_path / "mine.json")


def test_two_lessons_cannot_share_a_name(tmp_path):
    path = written(tmp_path, {"text": "Hello."})
    with pytest.raises(InputError, match="mine: Two lesson files"):
        read_lessons([path, path])


def test_an_app_takes_lessons_and_a_bad_one_stops_the_server_from_starting(tmp_path, capsys):
    good, bad = written(tmp_path, {"text": "{rounds}"}), written(tmp_path, {"text": "{z(8)}"}, name="bad")
    assert create_app(lessons=[good]).state.lessons == [read_lesson(good)]
    assert main(["serve", "--port", "0", "--lesson", str(good), "--lesson", str(bad)]) == 1
    assert "bad.json, step 1: {z(8)}: There is no round 8" in capsys.readouterr().err


def test_the_manual_has_a_working_example_and_every_name(tmp_path):
    path = tmp_path / "example.json"
    path.write_text(re.search(r"(?s)```json\n(.*?)```", MANUAL)[1], "utf-8")
    assert "{alpha(1) = 0.4236}" in answer_of(read_lesson(path)["steps"][0])["text"]["en"]
    assert [name for name in [*NAMES, *OF_A_RUN, *OF_A_ROUND] if f"`{name}`" not in MANUAL] == []


def test_one_file_refuses_a_link_that_names_only_a_lesson(tmp_path, capsys):
    export = ["export", "--html", str(tmp_path / "step.html"), "--link"]
    assert main([*export, "#lesson=alpha"]) == 1
    assert "cannot hold a lesson" in capsys.readouterr().err
    assert main([*export, "#v=1&lesson=alpha&lesson_step=1&dataset=ten-points&rounds=1"]) == 0
