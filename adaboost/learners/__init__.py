"""Weak learners. Each has `fit(targets, weights)`, and none knows which method is calling it."""
