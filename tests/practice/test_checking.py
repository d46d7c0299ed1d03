"""The checker accepts every right way through a problem, and names each slip."""

import math

import pytest
from practice.by_hand import all_stumps, check, solutions, solutions_of

import adaboost
from adaboost import InputError

TEN = {"points": [[x] for x in range(10)], "labels": [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]}
BOOK = next(solutions(**TEN))
SEEDS = [str(number) for number in range(25)]


def ten(*answers, **options):
    return check(answers, problem=TEN | options)


def slip(answer):
    return answer["wrong"] and tuple(answer["wrong"][key] for key in ("round", "cell", "point", "type"))


@pytest.mark.parametrize("write", [str, *(lambda v, d=d: f"{float(v):.{d}f}" for d in (2, 3, 4))])
def test_every_way_through_ties_is_accepted(write):
    ways = [(seed, way) for seed in SEEDS for way in solutions_of(seed)]
    assert len(ways) > 2 * len(SEEDS)
    for seed, way in ways:
        answer = check([worked.entries(write) for worked in way], seed=seed)
        assert answer["done"], (seed, answer["wrong"])
        assert [done["error_fraction"] for done in answer["finished"]] == [str(w.error) for w in way]


@pytest.mark.parametrize("decimals", [2, 3, 4])
def test_rounded_values_carried_forward_are_accepted(decimals):
    for seed in SEEDS:
        way = solutions_of(seed)[0]
        weights, answers = [round(float(w), decimals) for w in way[0].before], []
        for worked in way:
            error = round(sum(w for w, bad in zip(weights, worked.wrong, strict=True) if bad), decimals)
            alpha = round(math.log((1 - error) / error) / 2, decimals)
            raw = [
                w * math.exp(alpha if bad else -alpha) for w, bad in zip(weights, worked.wrong, strict=True)
            ]
            weights = [round(w / sum(raw), decimals) for w in raw]
            answers.append({"stump": worked.stump, "error": error, "alpha": alpha, "weights": weights})
        assert check(answers, seed=seed)["done"], seed


@pytest.mark.parametrize("decimals", [2, 3, 4])
@pytest.mark.parametrize("exact_factors", [False, True])
def test_rounding_in_steps_without_a_cell_is_accepted(decimals, exact_factors):
    def short(value):
        return round(float(value) + 1e-12, decimals)

    for seed in SEEDS:
        way = solutions_of(seed)[0]
        for number, worked in enumerate(way):
            alpha = short(math.log(short((1 - worked.error) / worked.error)) / 2)
            factors = [math.exp(alpha if bad else -alpha) for bad in worked.wrong]
            pairs = zip(worked.before, factors if exact_factors else map(short, factors), strict=True)
            raw = [short(short(weight) * factor) for weight, factor in pairs]
            entries = worked.entries() | {"alpha": alpha, "weights": [short(w / sum(raw)) for w in raw]}
            answer = check([*(done.entries() for done in way[:number]), entries], seed=seed)
            assert len(answer["finished"]) == number + 1, (seed, answer["wrong"])


@pytest.mark.parametrize(
    ("error", "alpha", "type"),
    [
        *(("1/8", alpha, None) for alpha in ("0.97", "0.973", "0.9729", "0.9730", "0.9729550745")),
        *(("1/8", alpha, "last_digits") for alpha in ("0.98", "0.974", "0.9735", "0.965")),
        ("1/8", "1", "too_few_decimals"),
        ("1/8", "1.0", "too_few_decimals"),
        ("1/8", "0.95", "wrong_value"),
        ("0.13", "0.95", None),
    ],
)
def test_alpha_must_be_what_rounding_gives(error, alpha, type):
    first = solutions_of("2024001")[0][0]
    answer = check([{"stump": first.stump, "error": error, "alpha": alpha}], seed="2024001")
    assert (answer["cell"], answer["wrong"] and answer["wrong"]["type"]) == (
        "alpha" if type else "weights",
        type,
    )


def test_li_hangs_printed_numbers_are_accepted():
    def row(a, b, c):
        return [a] * 3 + [b] * 3 + [c] * 3 + [a]

    printed = [
        ("0.3", "0.4236", row("0.07143", "0.07143", "0.16667")),
        ("0.2143", "0.6496", row("0.0455", "0.1667", "0.1060")),
        ("0.1820", "0.7514", row("0.125", "0.102", "0.065")),
    ]
    answers = [
        {"stump": worked.stump, "error": error, "alpha": alpha, "weights": weights}
        for worked, (error, alpha, weights) in zip(BOOK, printed, strict=True)
    ]
    assert ten(*answers)["done"]
    assert ten(*answers, rounding={"error": 3, "alpha": 4, "weights": 4})["done"]


def test_each_cell_is_asked_for_in_turn():
    entries, cells = {}, []
    for name, value in BOOK[0].entries().items():
        cells.append(ten(entries)["cell"])
        entries[name] = value
    assert cells == ["stump", "error", "alpha", "weights"]
    half = ten(entries | {"weights": ["1/14", "", None, "1/14"]})
    assert (half["round"], half["cell"], half["wrong"], len(half["picks"])) == (1, "weights", None, 1)
    following = ten(entries)
    assert (following["round"], following["cell"], following["done"]) == (2, "stump", False)
    assert following["weight_fractions"] == entries["weights"]


def test_stumps_are_offered_without_their_errors():
    offered = ten()["stumps"]
    assert sorted(map(sorted_items, offered)) == sorted(map(sorted_items, all_stumps(TEN["points"])))


def sorted_items(stump):
    return sorted(stump.items())


def test_the_run_to_draw_follows_the_students_tied_stump():
    other = {"feature": 0, "threshold": 8.5, "left": 1, "right": -1}
    [first] = adaboost.train(**ten({"stump": other})["train"]).rounds
    assert first.learner.threshold == 8.5


@pytest.mark.parametrize("threshold", [2, 2.99, "2,5", "５／２"])
def test_any_threshold_with_the_same_split(threshold):
    assert ten({"stump": BOOK[0].stump | {"threshold": threshold}})["picks"][0]["threshold"] == 2.5


def test_a_threshold_below_every_point_is_the_constant_stump():
    points, labels = [[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], [1, 1, -1, -1, 1]
    way = next(way for way in solutions(points, labels) if way[-1].stump == {"label": 1})
    answers = [worked.entries() for worked in way]
    answers[-1]["stump"] = {"feature": 0, "threshold": 0.9, "left": -1, "right": 1}
    assert check(answers, problem={"dataset": "five-points"})["done"]


def second_round(**cells):
    return ten(BOOK[0].entries(), BOOK[1].entries() | cells)


@pytest.mark.parametrize(
    "text",
    [
        "3/14",
        " 3 / 14 ",
        "6/28",
        "３／１４",
        "3÷14",
        "3、14",
        "0,214",
        "０。２１",
        ".2143",
        "21.4%",
        "2.14e-1",
    ],
)
def test_ways_to_type_a_number(text):
    assert second_round(error=text)["round"] == 3


def updated(mistakes, step, normalise=True):
    raw = [w * math.exp(step if bad else -step) for w, bad in zip(BOOK[1].before, mistakes, strict=True)]
    return [f"{w / (sum(raw) if normalise else 1):.4f}" for w in raw]


WRONG, ALPHA = BOOK[1].wrong, BOOK[1].alpha
SLIPS = [
    ("stump", {"feature": 0, "threshold": 2.5, "left": 1, "right": -1}, None, "unweighted_stump"),
    ("stump", {"feature": 0, "threshold": 8.5, "left": -1, "right": 1}, None, "stump_reversed"),
    ("stump", {"label": -1}, None, "stump_not_best"),
    ("stump", {"label": 7}, None, "stump_not_offered"),
    ("stump", {"feature": 1, "threshold": 8.5, "left": 1, "right": -1}, None, "stump_not_offered"),
    ("error", "3/10", None, "unweighted_error"),
    ("error", "11/14", None, "error_of_right_points"),
    ("error", "0.2", None, "too_few_decimals"),
    ("error", "0.23", None, "wrong_value"),
    ("error", "5/23", None, "wrong_value"),
    ("error", "3/0", None, "unreadable"),
    ("error", "nan", None, "unreadable"),
    ("error", "1e999", None, "unreadable"),
    ("error", "0e999", None, "wrong_value"),
    ("alpha", f"{math.log10(11 / 3) / 2:.3f}", None, "log_base_10"),
    ("alpha", "1.2993", None, "alpha_without_half"),
    ("alpha", "-0.65", None, "alpha_inverted"),
    ("alpha", "0.66", None, "wrong_value"),
    ("alpha", "0.655", None, "last_digits"),
    ("alpha", "1", None, "too_few_decimals"),
    ("error", "0.22", None, "last_digits"),
    ("weights", ["0.0459"], 0, "last_digits"),
    ("weights", updated(WRONG, ALPHA, normalise=False), 0, "not_normalised"),
    ("weights", updated(WRONG, ALPHA, normalise=False)[:1], 0, "not_normalised"),
    ("weights", updated(WRONG, -ALPHA), 0, "sign_reversed"),
    ("weights", updated(WRONG, 2 * ALPHA), 0, "alpha_without_half"),
    ("weights", BOOK[0].entries()["weights"], 0, "weights_unchanged"),
    ("weights", [*updated(WRONG, ALPHA)[:4], "1/22", *updated(WRONG, ALPHA)[5:]], 4, "wrong_value"),
    ("weights", [None, "0"], 1, "wrong_value"),
]


@pytest.mark.parametrize(("cell", "value", "point", "type"), SLIPS)
def test_slip(cell, value, point, type):
    answer = second_round(**{cell: value})
    assert slip(answer) == (2, cell, point, type)
    assert (answer["round"], answer["done"], len(answer["finished"])) == (2, False, 1)


def test_reweighting_by_the_ensembles_mistakes():
    seen = 0
    for seed in SEEDS:
        first, second, _ = solutions_of(seed)[0]
        if second.ensemble_wrong != second.wrong:
            pairs = zip(second.before, second.ensemble_wrong, strict=True)
            raw = [w * math.exp(second.alpha if bad else -second.alpha) for w, bad in pairs]
            entries = second.entries() | {"weights": [f"{w / sum(raw):.3f}" for w in raw]}
            assert check([first.entries(), entries], seed=seed)["wrong"]["type"] == "ensemble_mistakes"
            seen += 1
    assert seen


def test_candidates_are_the_only_stumps():
    allowed = [{"feature": 0, "threshold": 8.5, "left": 1, "right": -1}, {"label": 1}]
    assert ten(candidates=allowed, rounds=2)["stumps"] == allowed
    assert slip(ten(BOOK[0].entries(), candidates=allowed, rounds=2))[3] == "stump_not_offered"


def test_learning_rate_scales_alpha():
    entries = {"stump": BOOK[0].stump, "error": "0.3"}
    assert ten(entries | {"alpha": "0.212"}, learning_rate=0.5, rounds=2)["cell"] == "weights"
    assert ten(entries | {"alpha": "0.424"}, learning_rate=0.5, rounds=2)["cell"] == "alpha"


def test_a_perfect_stump_ends_with_its_error():
    stump = {"feature": 0, "threshold": 0.5, "left": "no", "right": "是"}
    assert check([{"stump": stump, "error": "0"}], problem={"points": [0, 1], "labels": ["no", "是"]})["done"]


@pytest.mark.parametrize(
    ("request_", "type"),
    [
        ({}, "seed_or_problem"),
        ({"seed": "1", "problem": TEN}, "seed_or_problem"),
        ({"seed": " "}, "empty_seed"),
        ({"problem": TEN | {"depth": 2}}, "not_for_practice"),
        ({"problem": {"points": [1, 2, 3], "labels": [1, 2, 3]}}, "not_for_practice"),
        ({"problem": {"dataset": "moons", "size": 1_000_000}}, "practice_too_large"),
        ({"problem": TEN | {"stop_at_zero_error": False}}, "practice_too_large"),
        ({"problem": {"points": [0, 0], "labels": [0, 1]}}, "nothing_to_practise"),
        ({"problem": TEN | {"points": [[x] for x in "aaabbbcccd"]}}, "practice_needs_numbers"),
        ({"problem": TEN | {"points": [*TEN["points"][:9], [None]]}}, "practice_needs_numbers"),
        ({"problem": TEN | {"categorical": [0]}}, "practice_needs_numbers"),
        ({"problem": {"dataset": "ten-points", "categorical": [0]}}, "practice_needs_numbers"),
    ],
)
def test_refusal(request_, type):
    with pytest.raises(InputError) as caught:
        check(**request_)
    assert caught.value.type == type


@pytest.mark.parametrize("write", [str, *(lambda v, d=d: f"{float(v):.{d}f}" for d in (2, 3, 4))])
def test_copied_weights_are_called_that_in_every_round(write):
    for seed in SEEDS:
        way = solutions_of(seed)[0]
        for count, worked in enumerate(way):
            copied = worked.entries(write) | {"weights": list(map(write, worked.before))}
            answer = check([*(earlier.entries(write) for earlier in way[:count]), copied], seed=seed)
            assert answer["wrong"]["type"] == "weights_unchanged", (seed, count)


def test_rows_that_are_held_out_are_no_part_of_the_problem():
    options = {"test_share": 0.3, "sample_weights": list(range(1, 11)), "rounds": 2}
    run = adaboost.train(**TEN, **options)
    answer = ten(**options)
    assert answer["problem"]["points"] == run.points.tolist()
    assert len(run.points) == 7
    assert answer["weights"] == pytest.approx(run.initial_weights)


def test_spare_feature_names_are_left_out():
    assert ten(feature_names=["a", "b"])["problem"]["feature_names"] == ["a"]
