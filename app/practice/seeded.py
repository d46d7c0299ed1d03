"""The problem that belongs to a seed.

Homework set with one release is marked with another, so nothing here may ever change what a seed gives.
That is why this file draws from SHA-256 and judges a draw in whole numbers, without NumPy or the engine.
"""

import hashlib
import itertools
import math
import unicodedata
from collections.abc import Iterator

_SIDE = 6
_ROUNDS = 3
_LARGEST_DENOMINATOR = 120
# The best stump beats the next by 1/25, so that weights rounded to two decimals still single it out.
_LEAD = 25

Points = list[list[int]]


def normal_seed(seed: str) -> str:
    """A seed without the differences that keyboards add: width, case and spaces."""
    return " ".join(unicodedata.normalize("NFKC", seed).lower().split())


def seeded_points(seed: str) -> tuple[Points, list[int]]:
    """Seven to nine points on a grid, and their labels: the first draw that makes a good problem."""
    return next(draw for draw in _draws(normal_seed(seed)) if _is_good(*draw))


def _draws(seed: str) -> Iterator[tuple[Points, list[int]]]:
    for attempt in itertools.count():
        noise = hashlib.sha256(f"{attempt}:{seed}".encode()).digest()
        count = 7 + noise[0] % 3
        cells = sorted({(1 + noise[1 + i] % _SIDE, 1 + noise[10 + i] % _SIDE) for i in range(count)})
        labels = [1 if byte % 2 else -1 for byte in noise[19 : 19 + count]]
        if len(cells) == count and min(labels.count(1), labels.count(-1)) >= 3:
            yield [list(cell) for cell in cells], labels


def _is_good(points: Points, labels: list[int]) -> bool:
    votes = [[1] * len(points)] + [
        [1 if point[feature] <= cut else -1 for point in points]
        for feature in (0, 1)
        for cut in range(1, _SIDE)
    ]
    mistakes = {
        frozenset(i for i, vote in enumerate(row) if vote * sign != labels[i])
        for row in votes
        for sign in (1, -1)
    }
    ones = [1] * len(points)
    return _ends_well(mistakes, ones, ones, ones, round=1)


def _ends_well(
    stumps: set[frozenset[int]], weights: list[int], pro: list[int], contra: list[int], round: int
) -> bool:
    """Whether every choice among tied stumps stays tidy and gets all points right in the last round.

    A stump is the set of its mistakes, and `weights` are numerators over their sum. Point i has
    exp(2 * label * F) = pro[i] / contra[i], so the ensemble gets it right when pro[i] > contra[i].
    """
    total = sum(weights)
    errors = {stump: sum(weights[i] for i in stump) for stump in stumps}
    wrong, second = sorted({*errors.values(), total + 1})[:2]
    right = total - wrong
    if not 0 < wrong < right or (second - wrong) * _LEAD < total:
        return False
    for stump in (stump for stump, error in errors.items() if error == wrong):
        new_weights = [w * (right if i in stump else wrong) for i, w in enumerate(weights)]
        common = math.gcd(*new_weights)
        new_weights = [w // common for w in new_weights]
        new_pro = [p * (wrong if i in stump else right) for i, p in enumerate(pro)]
        new_contra = [c * (right if i in stump else wrong) for i, c in enumerate(contra)]
        leads = [p - c for p, c in zip(new_pro, new_contra, strict=True)]
        # A score of exactly 0 would make the answer hang on the convention for ties.
        if sum(new_weights) > _LARGEST_DENOMINATOR or 0 in leads or (min(leads) > 0) != (round == _ROUNDS):
            return False
        if round < _ROUNDS and not _ends_well(stumps, new_weights, new_pro, new_contra, round + 1):
            return False
    return True
