"""Slow, plain AdaBoost to check the engine against. It shares no code with the engine."""

import math
from fractions import Fraction
from itertools import pairwise


def top_class(totals):
    """The later of two tied classes, the earliest of more."""
    tied = [label for label, total in totals.items() if total == max(totals.values())]
    return tied[-1] if len(totals) == 2 else tied[0]


def thresholds(values, grid):
    values = sorted(set(values))
    if grid is None:
        return [(a + b) / 2 for a, b in pairwise(values)]
    steps = [values[0] + j * ((values[-1] - values[0]) / grid) for j in range(grid)]
    return [step for step in steps if step < values[-1]]


def grow(points, rows, depth, *, cost, leaf, is_pure, grid=None, slack=0, is_stump=None):
    """A tree as nested (feature, threshold, left, right), by trying every split."""
    is_stump = depth == 1 if is_stump is None else is_stump
    if depth == 0 or is_pure(rows):
        return leaf(rows)
    options = [(cost(rows), None)] if is_stump else []
    for feature in range(len(points[0])):
        for threshold in thresholds([points[row][feature] for row in rows], grid):
            left = [row for row in rows if points[row][feature] <= threshold]
            right = [row for row in rows if points[row][feature] > threshold]
            options.append((cost(left) + cost(right), (feature, threshold, left, right)))
    lowest = min((value for value, _ in options), default=0)
    split = next((split for value, split in options if value <= lowest + slack), None)
    if split is None:
        return leaf(rows)
    rules = {"cost": cost, "leaf": leaf, "is_pure": is_pure, "grid": grid, "slack": slack, "is_stump": False}
    left, right = (grow(points, side, depth - 1, **rules) for side in split[2:])
    return left if left == right and not isinstance(left, tuple) else (*split[:2], left, right)


def apply(tree, point):
    while isinstance(tree, tuple):
        feature, threshold, left, right = tree
        tree = left if point[feature] <= threshold else right
    return tree


def nested(learner, key="label"):
    """An engine's JSON learner in the form that `grow` gives."""
    if "feature" not in learner:
        return learner[key]
    return (
        learner["feature"],
        learner["threshold"],
        nested(learner["left"], key),
        nested(learner["right"], key),
    )


def exact_tree(points, labels, weights, depth, criterion, grid):
    classes = sorted(set(labels))

    def totals(rows):
        return {k: sum(weights[row] for row in rows if labels[row] == k) for k in classes}

    def cost(rows):
        parts = totals(rows).values()
        return sum(parts) - (max(parts) if criterion == "error" else sum(p * p for p in parts) / sum(parts))

    return grow(
        points,
        range(len(points)),
        depth,
        cost=cost,
        leaf=lambda rows: top_class(totals(rows)),
        is_pure=lambda rows: len({labels[row] for row in rows}) == 1,
        grid=grid,
    )


def exact_rounds(points, labels, start, rounds, depth=1, criterion="error", grid=None):
    """SAMME in fractions. exp(2 * alpha) is a fraction too, so votes are compared as products."""
    classes = sorted(set(labels))
    weights = start = [Fraction(weight, sum(start)) for weight in start]
    products = [dict.fromkeys(classes, Fraction(1)) for _ in points]
    for _ in range(rounds):
        tree = exact_tree(points, labels, weights, depth, criterion, grid)
        said = [apply(tree, point) for point in points]
        error = sum(w for w, h, y in zip(weights, said, labels, strict=True) if h != y)
        if error >= 1 - Fraction(1, len(classes)):
            return
        if error == 0:
            yield {"tree": tree, "error": 0, "weights": weights, "predictions": said, "train_error": 0}
            return
        odds = (1 - error) / error * (len(classes) - 1)
        weights = [w * (odds if h != y else 1) for w, h, y in zip(weights, said, labels, strict=True)]
        weights = [w / sum(weights) for w in weights]
        for product, label in zip(products, said, strict=True):
            product[label] *= odds
        predictions = [top_class(product) for product in products]
        yield {
            "tree": tree,
            "error": error,
            "alpha": math.log(odds) / 2,
            "weights": weights,
            "predictions": predictions,
            "train_error": sum(w for w, p, y in zip(start, predictions, labels, strict=True) if p != y),
        }


def variant_tree(points, targets, weights, algorithm, depth):
    def mean(rows):
        return sum(weights[i] * targets[i] for i in rows) / sum(weights[i] for i in rows)

    def cost(rows):
        centre = mean(rows)
        return sum(weights[i] * (targets[i] - centre) ** 2 for i in rows)

    def leaf(rows):
        if algorithm != "real":
            return mean(rows) / (2 if algorithm == "logit" else 1)
        plus, minus = (sum(weights[i] for i in rows if targets[i] == y) + 1 / len(points) for y in (1, -1))
        return math.log(plus / minus) / 2

    def is_pure(rows):
        return len({targets[i] for i in rows}) == 1

    return grow(points, range(len(points)), depth, cost=cost, leaf=leaf, is_pure=is_pure, slack=1e-13)


def variant_rounds(points, signs, algorithm, rounds, depth, rate):
    """(F, weights) after each round, straight from Friedman, Hastie and Tibshirani's formulas."""
    scores = [0.0] * len(points)

    def weigh():
        if algorithm == "logit":
            p = [1 / (1 + math.exp(-2 * f)) for f in scores]
            raw = [q * (1 - q) for q in p]
            targets = [
                min(1 / q, 4) if y > 0 else max(-1 / (1 - q), -4) for y, q in zip(signs, p, strict=True)
            ]
        else:
            raw, targets = [math.exp(-y * f) for y, f in zip(signs, scores, strict=True)], signs
        return [w / sum(raw) for w in raw], targets

    for _ in range(rounds):
        weights, targets = weigh()
        tree = variant_tree(points, targets, weights, algorithm, depth)
        scores = [f + rate * apply(tree, point) for f, point in zip(scores, points, strict=True)]
        yield scores, weigh()[0]
