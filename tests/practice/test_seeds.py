"""A seed's problem is tidy, its own, and the same for ever."""

import hashlib
import json

import pytest
from practice.by_hand import solutions_of

from adaboost_playground.practice.seeded import seeded_points


# Homework already handed out depends on these values. If this fails, mend the code, never the test.
def test_problems_never_change():
    many = json.dumps([seeded_points(str(number)) for number in range(1000)])
    assert hashlib.sha256(many.encode()).hexdigest()[:16] == "6f3de4c04e2d2306"


def test_different_seeds_give_different_problems():
    seeds = ["7", "07", "007", "李雷", "韩梅梅", *(f"2027{number:04}" for number in range(1000))]
    assert len({str(seeded_points(seed)) for seed in seeds}) == len(seeds)


def test_a_phones_keyboard_makes_no_difference():
    assert seeded_points("Ｓ１２３ ") == seeded_points("S123") == seeded_points("s123")


@pytest.mark.parametrize("seed", [str(number) for number in range(100, 140)])
def test_every_way_takes_three_tidy_rounds(seed):
    for way in solutions_of(seed):
        assert len(way) == 3
        assert max(weight.denominator for worked in way for weight in worked.weights) <= 120
